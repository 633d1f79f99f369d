// Runs inside every page. It passes clicks and typing to the extension, which draws all the content.
/* global acquireVsCodeApi, document, window */
const extension = acquireVsCodeApi();
const form = document.querySelector('form');

document.addEventListener('click', ({ target }) => {
  const action = target.closest('[data-action]')?.dataset.action;
  if (action) extension.postMessage({ action: Number(action) });
});

if (form) {
  const sendForm = () => extension.postMessage({ form: Object.fromEntries(new FormData(form)) });
  form.addEventListener('input', sendForm);
  window.addEventListener('message', ({ data }) => (document.querySelector('output').innerHTML = data));
  form.querySelector('textarea').focus();
  sendForm();
}
