/** Chooses the server's program, and finds out whether it can run. */
import { execFile } from 'node:child_process';
import { homedir } from 'node:os';
import { isAbsolute } from 'node:path';
import { promisify } from 'node:util';
import * as vscode from 'vscode';

export const PATH_SETTING = 'dwindle.server.path';

const VERSION_TIMEOUT_MS = 30_000;

/** Why `program --version` failed, or nothing if it is Dwindle and runs. */
async function probe(program: string): Promise<string | undefined> {
  try {
    const { stdout } = await promisify(execFile)(program, ['--version'], {
      timeout: VERSION_TIMEOUT_MS,
    });
    return stdout.startsWith('dwindle ') ? undefined : 'is not Dwindle';
  } catch (error) {
    const { code, stderr } = error as { code?: unknown; stderr?: string };
    if (code === 'ENOENT') return 'does not exist';
    if (code === 'EACCES') return 'may not be executed';
    const complaint = stderr?.trim().split('\n')[0];
    return complaint ? `does not run here (${complaint})` : 'does not run here';
  }
}

/**
 * The absolute path of a program that runs. Otherwise throws an error that says what to do.
 *
 * A workspace has no say in it: the setting's scope is the machine, and neither a relative path
 * nor the PATH, which may lead into the workspace, is followed.
 */
export async function findProgram(context: vscode.ExtensionContext): Promise<string> {
  const setting = vscode.workspace.getConfiguration().get<unknown>(PATH_SETTING);
  const chosen = typeof setting === 'string' ? setting.replace(/^~(?=\/)/, () => homedir()) : '';
  const program = chosen || context.asAbsolutePath('server/bin/dwindle');
  const fault = isAbsolute(program) ? await probe(program) : 'is not an absolute path';
  if (!fault) return program;
  const advice = chosen
    ? `Correct the setting ${PATH_SETTING}, or clear it to use the extension's own server.`
    : `Build Dwindle for this system with ./dev install, and put its path in ${PATH_SETTING}.`;
  throw new Error(`Dwindle cannot start: ${program} ${fault}. ${advice}`);
}
