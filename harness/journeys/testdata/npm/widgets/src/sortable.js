import Sortable from 'sortablejs';

document.getElementById('app').innerHTML = `<style>#app > div { min-height: 60px; border: 1px solid }</style>
  <div id="todo"><div>Sweep</div><div>Dust</div><div>Mop</div></div>
  <div id="done"></div>`;
const lists = ['todo', 'done'].map((id) => document.getElementById(id));
for (const list of lists) Sortable.create(list, { group: 'chores' });
window.state = () => lists.map((list) => list.textContent).join('|');
