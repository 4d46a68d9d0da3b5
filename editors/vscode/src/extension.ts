/** Joins the parts, and gives the palette its commands. */
import * as vscode from 'vscode';
import { openExample } from './examples';
import { showGutterMarks } from './gutter';
import { ProofView } from './proofView';
import { LANGUAGES, latexRequest } from './protocol';
import { goalParams, messageOf, Server, targetOf } from './server';
import type { Target } from './server';
import { showStatus } from './status';

const NOTICE_MS = 4000;

let stopServer: (() => Promise<void>) | undefined;

function atCursor(): Target {
  const editor = vscode.window.activeTextEditor;
  if (!editor || !LANGUAGES.includes(editor.document.languageId)) {
    throw new Error('Dwindle works on loop files and C files. Try “Dwindle: Open Example”.');
  }
  return { document: editor.document, position: editor.selection.active };
}

function wholeFile(): Target {
  return { document: atCursor().document };
}

async function showFailure(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    void vscode.window.showErrorMessage(messageOf(error));
  }
}

async function copyLatex(server: Server, target: Target): Promise<void> {
  const { latex } = await server.ask(latexRequest, target);
  await vscode.env.clipboard.writeText(latex);
  vscode.window.setStatusBarMessage('$(copy) Copied as LaTeX', NOTICE_MS);
}

export function activate(context: vscode.ExtensionContext): void {
  // Lenses and code actions run the server's commands. These would open temporary files.
  const replaced: Record<string, (target: Target) => Promise<void>> = {
    'dwindle.explain': (target) => view.show(target),
    'dwindle.openPage': (target) => view.show(target),
    'dwindle.compareClasses': (target) => view.compareClasses(target),
    'dwindle.copyLatex': (target) => copyLatex(server, target),
  };
  const server: Server = new Server(context, {
    executeCommand: (command, commandArguments, next) =>
      showFailure(async () => {
        const target = await targetOf(commandArguments);
        await (replaced[command]?.(target) ?? next(command, commandArguments));
        if (command === 'dwindle.prove') await view.turnTo(target);
      }),
  });
  const view = new ProofView(context, server);

  async function run(command: string, target: Target): Promise<void> {
    await server.running();
    const { textDocument, position } = goalParams(target);
    const place = position ? [position] : [];
    await vscode.commands.executeCommand(command, textDocument.uri, ...place);
  }

  const commands: Record<string, () => unknown> = {
    prove: () => run('dwindle.prove', atCursor()),
    proveFile: () => run('dwindle.prove', wholeFile()),
    proveLoops: () => run('dwindle.proveLoops', wholeFile()),
    cancel: () => run('dwindle.cancel', wholeFile()),
    showProof: () => view.show(atCursor()),
    compareClasses: () => view.compareClasses(wholeFile()),
    copyLatex: () => copyLatex(server, view.focusedTarget ?? atCursor()),
    reproduce: () => run('dwindle.reproduce', atCursor()),
    openExample: () => openExample(context),
    restart: () => server.restart(),
    showLog: () => server.log.show(true),
  };
  for (const [name, action] of Object.entries(commands)) {
    context.subscriptions.push(
      vscode.commands.registerCommand(`dwindle.editor.${name}`, () => showFailure(action)),
    );
  }

  showGutterMarks(context, server);
  showStatus(context, server);
  stopServer = () => server.stop();
  void server.restart();
}

export async function deactivate(): Promise<void> {
  await stopServer?.();
}
