import { render } from 'preact';
import { App } from './app';
import { offerToken, takeTokenFromUrl } from './client';

const token = takeTokenFromUrl();
const isLinkRefused = token !== null && !(await offerToken(token));
render(<App isLinkRefused={isLinkRefused} />, document.body);
