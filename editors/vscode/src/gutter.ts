/** A mark in the gutter for each goal that has been tried. */
import * as vscode from 'vscode';
import { standingOf } from './protocol';
import type { Standing } from './protocol';
import type { Server } from './server';

/** A line with several goals gets the first mark that applies, so that success hides nothing. */
const MARKED: Standing[] = [
  'refuted',
  'running',
  'outdated',
  'unknown',
  'no-function',
  'expected',
  'proved',
];

export function showGutterMarks(context: vscode.ExtensionContext, server: Server): void {
  const marks = MARKED.map((state) => ({
    state,
    decoration: vscode.window.createTextEditorDecorationType({
      gutterIconPath: vscode.Uri.joinPath(context.extensionUri, 'images', `${state}.svg`),
    }),
  }));

  function draw(editor: vscode.TextEditor): void {
    const goals = server.goalsOf(editor.document);
    const taken = new Set<number>();
    for (const { state, decoration } of marks) {
      const lines = goals
        .filter((goal) => standingOf(goal) === state && !taken.has(goal.range.start.line))
        .map((goal) => goal.range.start.line);
      lines.forEach((line) => taken.add(line));
      const ranges = [...new Set(lines)].map((line) => new vscode.Range(line, 0, line, 0));
      editor.setDecorations(decoration, ranges);
    }
  }

  const drawAll = (): void => vscode.window.visibleTextEditors.forEach(draw);
  context.subscriptions.push(
    ...marks.map(({ decoration }) => decoration),
    server.onDidChange(drawAll),
    vscode.window.onDidChangeVisibleTextEditors(drawAll),
  );
}
