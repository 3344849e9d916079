import './parts/without-eval.ts';
import { render } from 'preact';
import { App } from './shell/app.tsx';

render(<App />, document.body);
