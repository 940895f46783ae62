import { COMPARE } from './compare.js';
import { REGISTER } from './register.js';
import { SEARCH } from './search.js';
import { startView, type ViewPlan } from './view.js';

const PLANS: Record<string, ViewPlan> = { compare: COMPARE, search: SEARCH, register: REGISTER };

function showTab(): void {
  const wanted = location.hash.slice(1);
  const name = Object.hasOwn(PLANS, wanted) ? wanted : 'compare';
  for (const link of document.querySelectorAll<HTMLAnchorElement>('nav a'))
    link.ariaCurrent = link.hash === `#${name}` ? 'page' : null;
  for (const section of document.querySelectorAll('section')) {
    section.hidden = section.dataset.view !== name;
    if (!section.hidden && section.ariaBusy === null) startView(section, PLANS[name]);
  }
}

addEventListener('hashchange', showTab);
// Or else the browser leaves the page to show the file.
for (const type of ['dragover', 'drop']) addEventListener(type, (event) => event.preventDefault());
showTab();
