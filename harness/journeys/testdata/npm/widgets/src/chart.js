import Chart from 'chart.js/auto';

const canvas = Object.assign(document.createElement('canvas'), { id: 'rainfall', width: 600, height: 300 });
document.getElementById('app').append(canvas);
const labels = ['April', 'May', 'June'];
let chosen = '';
new Chart(canvas, {
  type: 'bar',
  data: { labels, datasets: [{ label: 'mm', data: [61, 48, 52] }] },
  options: { responsive: false, animation: false, onClick: (_, [bar]) => (chosen = labels[bar?.index]) },
});
window.state = () => chosen;
