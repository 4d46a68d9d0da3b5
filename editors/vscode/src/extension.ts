/** Joins the parts, and gives the palette its commands. */
import * as vscode from 'vscode';
import { openExample } from './examples';
import { showGutterMarks } from './gutter';
import { ProofView } from './proofView';
import { LANGUAGES } from './protocol';
import { goalParams, messageOf, Server, targetOf } from './server';
import type { Target } from './server';
import { showStatus } from './status';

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

export function activate(context: vscode.ExtensionContext): void {
  // The client registers the server's commands by itself. Lenses and code actions run those.
  const server: Server = new Server(context, {
    executeCommand: (command, commandArguments, next) =>
      showFailure(async () => {
        const target = await targetOf(commandArguments);
        if (command === 'dwindle.explain') {
          await view.show(target);
          return;
        }
        await next(command, commandArguments);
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
