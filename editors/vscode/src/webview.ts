/** Fits a self-contained page into a webview: its policy, the theme, and a way to the source. */
import { randomBytes } from 'node:crypto';

/** What the page posts to have a line shown. Lines count from 1. */
export interface RevealMessage {
  line: unknown;
}

declare function acquireVsCodeApi(): { postMessage(message: RevealMessage): void };

/** Runs in the webview, from its source text, so it can use nothing else in this file. */
function bridge(): void {
  const editor = acquireVsCodeApi();
  const followTheme = (): void => {
    const isLight = document.body.dataset.vscodeThemeKind?.endsWith('light');
    document.documentElement.dataset.theme = isLight ? 'light' : 'dark';
  };
  followTheme();
  new MutationObserver(followTheme).observe(document.body, { attributes: true });
  document.addEventListener('click', ({ target }) => {
    const place = target instanceof Element && target.closest('[data-line]');
    if (place) editor.postMessage({ line: Number(place.getAttribute('data-line')) });
  });
  document.addEventListener('dwindle:reveal', (event) => {
    editor.postMessage((event as CustomEvent<RevealMessage>).detail);
  });
}

const THEME_STYLE = `
  :root { --paper: var(--vscode-editor-background); --ink: var(--vscode-editor-foreground); }
  body { padding: 0; }
  main > h1 { display: none; } /* the tab names the file */
  main { padding: 16px 20px 32px; }`;

/** The page may load nothing and send nothing. Only its own style and script elements apply. */
export function pageForWebview(page: string): string {
  const nonce = randomBytes(16).toString('hex');
  const policy =
    `default-src 'none'; base-uri 'none'; form-action 'none'; ` +
    `style-src 'nonce-${nonce}'; script-src 'nonce-${nonce}'`;
  return page
    .replace('<head>', `<head><meta http-equiv="Content-Security-Policy" content="${policy}">`)
    .replace('</head>', `<style>${THEME_STYLE}</style></head>`)
    .replace('</body>', () => `<script>(${bridge.toString()})()</script></body>`)
    .replace(/<(style|script)>/g, `<$1 nonce="${nonce}">`);
}

export function messagePage(message: string): string {
  const text = message.replace(/[&<]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  return `<!DOCTYPE html><head></head><body><main>${text}</main></body>`;
}
