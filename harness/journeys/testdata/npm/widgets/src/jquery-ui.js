import './shared/jquery-global';
import 'jquery-ui/dist/jquery-ui';
import 'jquery-ui/dist/themes/base/jquery-ui.css';

$('#app').html(`<label>Day <input id="day"></label>
  <ul id="order"><li>Apples<li>Bread<li>Cheese</ul>
  <label>Volume</label><div id="volume" style="width: 200px"></div>`);
$('#day').datepicker({ dateFormat: 'yy-mm-dd', defaultDate: '2031-03-10' });
$('#order').sortable({ tolerance: 'pointer' }).children().css('padding', 12);
$('#volume').slider();
window.state = () => [$('#day').val(), $('#order').text(), $('#volume').slider('value')].join(' ');
