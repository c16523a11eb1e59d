import './shared/jquery-global';
import 'chosen-js';
import 'chosen-js/chosen.css';
import 'jquery-nice-select/js/jquery.nice-select';
import 'jquery-nice-select/css/nice-select.css';
import select2 from 'select2';
import 'select2/dist/css/select2.css';

select2(window, $);
$.trim = (text) => text.trim(); // Chosen is older than jQuery 4.
const towns = ['Faro', 'Lisbon', ...Array.from({ length: 30 }, (_, at) => `Village ${at}`), 'Porto'];
const list = (name, attributes = '') => `<div style="height: 60px"><label for="${name}">${name}</label>
  <select id="${name}" style="width: 300px" ${attributes}><option>${towns.join('<option>')}</select></div>`;
$('#app').css('white-space', 'normal');
$('#app').html(list('Chosen') + list('Several', 'multiple') + list('Select2') + list('Nice'));
$('#Chosen,#Several').chosen();
$('#Select2').select2();
$('#Nice').niceSelect();
const drawn = ['.chosen-single span', '.search-choice', '.select2-selection__rendered', '.nice-select .current'];
const values = () => $('select').get().map((each) => $(each).val());
window.state = () => `${values().join(' ')}; drawn: ${drawn.map((part) => $(part).text()).join(' ')}`;
