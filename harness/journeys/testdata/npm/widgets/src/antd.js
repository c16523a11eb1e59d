import { Form, Modal, Select, Slider } from 'antd';
import { createElement as h } from 'react';
import { createRoot } from 'react-dom/client';

const options = ['Lisbon', 'Lyon', 'Porto'].map((value) => ({ value }));
const values = {};
const field = (label, control) => h(Form.Item, { label, name: label.toLowerCase() }, control);
createRoot(document.getElementById('app')).render(
  h(Modal, { open: true, title: 'Trip' },
    h(Form, { initialValues: { from: 'Lyon', seats: 2 }, onValuesChange: (changed) => Object.assign(values, changed) },
      field('From', h(Select, { options })),
      field('To', h(Select, { options, showSearch: true })),
      field('Seats', h(Slider, { max: 20 })))),
);
window.state = () => JSON.stringify(values);
