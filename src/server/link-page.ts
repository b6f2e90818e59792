/** The page that a set-up, invitation or password-reset link opens. It loads nothing, and only calls the API. */
import { createHash } from 'node:crypto';
import { PASSWORD_CHARS } from '../platform/accounts/people.ts';

export const LINK_PATHS = ['/setup', '/invitation', '/reset-password'];

const STYLE = `
:root { color-scheme: light dark; font: 1rem/1.5 system-ui, sans-serif }
main { max-width: 26rem; margin: 3rem auto; padding: 0 1rem; overflow-wrap: anywhere }
label { display: block; margin-top: 1rem; font-weight: 600 }
input, button { box-sizing: border-box; width: 100%; padding: .5rem; font: inherit; font-weight: 400 }
button { margin-top: 1.5rem; border: 0; border-radius: .25rem; background: #1d4ed8; color: #fff; font-weight: 600 }
small { display: block; font-weight: 400 }
h1 { outline: 0 }
#fault { color: light-dark(#b91c1c, #fca5a5) }
`;

const SCRIPT = `
const [form, title, intro, fault] = ['form', 'h1', '#intro', '#fault'].map((it) => document.querySelector(it));
const token = location.hash.slice(1);
addEventListener('hashchange', () => location.reload());

async function post(route, body) {
  const response = await fetch('/api/auth/' + route, { method: 'POST', body: JSON.stringify({ token, ...body }) });
  const answer = await response.json();
  if (response.ok) return answer;
  throw answer;
}

function say(heading, text) {
  title.textContent = heading;
  intro.textContent = text;
  document.title = heading + ' · Ensayo';
}

function refuse({ errors, detail }) {
  const input = form.elements[errors?.[0]?.field];
  const text = input ? input.labels[0].firstChild.data.trim() + ': ' + errors[0].message : detail;
  fault.textContent = text ?? 'The server cannot be reached. Try again.';
  input?.setAttribute('aria-invalid', 'true');
  input?.focus();
}

function ask({ kind, email, organisation, role, hasAccount }) {
  const without = (...names) => names.forEach((name) => form.elements[name].parentElement.remove());
  if (kind === 'setup') return say('Set up Ensayo', 'Make the first admin, and their organisation.');
  without('organisation', ...(hasAccount ? ['name'] : []));
  Object.assign(form.elements.email, { value: email, readOnly: true });
  if (kind === 'reset-password') return say('Choose a new password', 'This signs you out everywhere else.');
  say('Join ' + organisation, 'You are invited with the role ' + role + '.');
  if (!hasAccount) return;
  form.querySelector('small').textContent = 'You have an account already. Give its password.';
  form.elements.password.autocomplete = 'current-password';
}

async function submit({ kind }) {
  const { email, ...rest } = Object.fromEntries(new FormData(form));
  for (const name of ['name', 'organisation']) rest[name] = rest[name]?.trim();
  for (const input of form.elements) input.removeAttribute('aria-invalid');
  const { person } = await post(kind, kind === 'setup' ? { email, ...rest } : rest);
  form.remove();
  history.replaceState(null, '', location.pathname);
  say('You are signed in', 'Your account is ' + person.email + '.');
  title.focus();
}

post('link').then((link) => {
  ask(link);
  form.hidden = false;
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    const button = form.querySelector('button');
    [button.disabled, fault.textContent] = [true, ''];
    submit(link).catch(refuse).finally(() => (button.disabled = false));
  });
}, refuse);
`;

const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>Ensayo</title>
<style>${STYLE}</style>
<main>
  <h1 tabindex="-1">Ensayo</h1>
  <p id="intro"></p>
  <noscript>This page needs JavaScript.</noscript>
  <p id="fault" role="alert"></p>
  <form method="post" hidden>
    <label>Your name <input name="name" autocomplete="name" required></label>
    <label>Email address <input name="email" type="email" autocomplete="username" required></label>
    <label>Password <small>At least ${PASSWORD_CHARS.least} characters.</small>
      <input name="password" type="password" autocomplete="new-password" required></label>
    <label>Organisation <input name="organisation" value="default" required></label>
    <button>Continue</button>
  </form>
</main>
<script type="module">${SCRIPT}</script>
</html>`;

const hashOf = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

export function linkPage(): Response {
  const policy =
    `default-src 'none'; script-src ${hashOf(SCRIPT)}; style-src ${hashOf(STYLE)}; img-src data:; ` +
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
  return new Response(PAGE, {
    headers: { 'content-type': 'text/html; charset=utf-8', 'content-security-policy': policy },
  });
}
