import { render } from 'preact';
import { App } from './app.js';
import './styles/base.css';
import './styles/widgets.css';
import './styles/route.css';
import './styles/overlap.css';
import './styles/quality.css';

render(<App />, document.body);
