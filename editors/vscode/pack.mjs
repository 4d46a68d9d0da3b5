// Usage: node pack.mjs FOLDER VERSION SETTINGS.json OUTPUT.vsix
// Completes FOLDER, which holds the server, to an extension, and packs it.
import { createVSIX } from '@vscode/vsce';
import { build } from 'esbuild';
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import process from 'node:process';
import { fileURLToPath } from 'node:url';

const here = dirname(fileURLToPath(import.meta.url));
const COPIED = ['README.md', 'images', 'language-configuration.json', 'snippets', 'syntaxes'];

/**
 * Bundles the code, and copies the licence of each package in the bundle.
 * @param {string} folder
 */
async function addCode(folder) {
  const { metafile } = await build({
    absWorkingDir: here,
    entryPoints: ['src/extension.ts'],
    outfile: join(folder, 'extension.js'),
    bundle: true,
    minify: true,
    metafile: true,
    platform: 'node',
    target: 'node20',
    external: ['vscode'],
  });
  mkdirSync(join(folder, 'licenses'));
  const packages = Object.keys(metafile.inputs).flatMap(
    (input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? [],
  );
  for (const path of new Set(packages)) {
    const licence = readdirSync(join(here, path)).find((name) => /^licen[cs]e/i.test(name));
    if (!licence) throw new Error(`${path} has no licence file`);
    const name = path.replace(/^.*node_modules\//, '').replace('/', '-');
    cpSync(join(here, path, licence), join(folder, 'licenses', `${name}.txt`));
  }
}

/**
 * @param {string} folder
 * @param {string} version
 * @param {string} settings The file with the sections that come from the option table.
 */
function addManifest(folder, version, settings) {
  const manifest = JSON.parse(readFileSync(join(here, 'package.json'), 'utf8'));
  manifest.contributes.configuration.push(...JSON.parse(readFileSync(settings, 'utf8')));
  const forBuilding = { scripts: undefined, dependencies: undefined, devDependencies: undefined };
  const packed = { ...manifest, ...forBuilding, version, files: readdirSync(folder) };
  writeFileSync(join(folder, 'package.json'), JSON.stringify(packed, null, 2));
}

const [folder, version, settings, packagePath] = process.argv.slice(2);
if (!folder || !version || !settings || !packagePath) {
  throw new Error('usage: node pack.mjs FOLDER VERSION SETTINGS.json OUTPUT.vsix');
}
for (const name of COPIED) cpSync(join(here, name), join(folder, name), { recursive: true });
cpSync(join(here, '../../LICENSE'), join(folder, 'LICENSE.txt'));
await addCode(folder);
addManifest(folder, version, settings);
await createVSIX({
  cwd: folder,
  packagePath,
  target: `linux-${process.arch}`,
  dependencies: false,
  allowMissingRepository: true,
});
