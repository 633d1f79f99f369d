// Runs inside every page. It passes clicks and typing to the extension, which draws all the content.
/* global acquireVsCodeApi, document, DOMParser, Node, window */
const extension = acquireVsCodeApi();
const form = document.querySelector('form');

document.addEventListener('click', ({ target }) => {
  const action = target.closest('button')?.id;
  if (action) extension.postMessage({ action });
});

// The extension has escaped every text in the markup, and a parsed document runs and loads nothing.
window.addEventListener('message', ({ data: { markup, focus } }) => {
  updateChildren(document.getElementById('output'), new DOMParser().parseFromString(markup, 'text/html').body);
  const target = focus && document.getElementById(focus);
  if (!target) return;
  target.focus({ preventScroll: true });
  target.parentElement.scrollIntoView({ block: target.parentElement.matches('h2') ? 'start' : 'nearest' });
});
extension.postMessage({ loaded: true });

if (form) {
  // The editor keeps this state for a page that loads afresh, as it does in another window or after a reload.
  const { drawing } = document.body.dataset;
  const saved = extension.getState();
  if (saved?.drawing === drawing) fillForm(saved.form);
  const sendForm = () => {
    const values = Object.fromEntries(new FormData(form));
    extension.setState({ drawing, form: values });
    extension.postMessage({ form: values });
  };
  form.addEventListener('input', sendForm);
  form.querySelector('textarea').focus();
  sendForm();
}

function fillForm(values) {
  for (const field of form.querySelectorAll('[name]')) {
    if (field.matches('[type=radio], [type=checkbox]')) field.checked = values[field.name] === field.value;
    else field.value = values[field.name];
  }
}

/** Changes only what differs, so that the focus, a selection and the scroll position outlast a redraw. */
function updateChildren(shown, wanted) {
  const byId = new Map(Array.from(shown.children, (element) => [element.id, element]));
  let next = shown.firstChild;
  for (const node of [...wanted.childNodes]) {
    const kept = node.id ? byId.get(node.id) : !next?.id && next;
    if (kept?.nodeName !== node.nodeName || kept.parentNode !== shown) {
      shown.insertBefore(node, next);
      continue;
    }
    removeUpTo(next, kept);
    next = kept.nextSibling;
    update(kept, node);
  }
  removeUpTo(next, null);
}

function update(shown, wanted) {
  if (shown.isEqualNode(wanted)) return;
  if (shown.nodeType === Node.TEXT_NODE) {
    shown.data = wanted.data;
    return;
  }
  for (const name of shown.getAttributeNames()) if (!wanted.hasAttribute(name)) shown.removeAttribute(name);
  for (const { name, value } of wanted.attributes) shown.setAttribute(name, value);
  updateChildren(shown, wanted);
}

function removeUpTo(first, end) {
  for (let node = first; node !== end;) {
    const after = node.nextSibling;
    node.remove();
    node = after;
  }
}
