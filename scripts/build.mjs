// Bundles the grader into dist/. A bundle starts faster than a tree of modules, and a kit can carry it whole.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
rmSync('dist', { recursive: true, force: true });

/** @param {string} part */
const languagesWith = (part) =>
  readdirSync('harness/languages').filter((name) => existsSync(`harness/languages/${name}/${part}`));

const common = /** @type {const} */ ({ bundle: true, metafile: true, logLevel: 'warning' });
const forNode = /** @type {const} */ ({ ...common, platform: 'node', target: 'node20' });
const bundles = await Promise.all([
  build({ ...forNode, entryPoints: ['harness/launcher.ts'], outfile: 'dist/cli.js', format: 'esm' }),
  // One function expression, for the launcher to compile and call.
  build({
    ...forNode,
    entryPoints: ['harness/cli.ts'],
    outfile: 'dist/main.cjs',
    minify: true,
    banner: { js: '(function(require,__moduleUrl,__importFile){' },
    footer: { js: '})' },
    define: { 'import.meta.url': '__moduleUrl' },
    plugins: [
      {
        name: 'import-through-launcher',
        setup: ({ onLoad }) =>
          onLoad({ filter: /import-file\.ts$/ }, () => ({ contents: 'export const importFile = __importFile' })),
      },
    ],
  }),
  build({
    ...forNode,
    entryPoints: ['harness/index.ts'],
    outdir: 'dist',
    chunkNames: 'chunks/[name]-[hash]',
    format: 'esm',
    splitting: true,
    minify: true,
    // The bundled CommonJS libraries call require() for Node's own modules.
    banner: {
      js: "import{createRequire as __requireFrom}from'node:module';const require=__requireFrom(import.meta.url);",
    },
  }),
  ...Object.entries({ main: 'driver', rehearsal: 'rehearsal' }).flatMap(([source, made]) =>
    languagesWith(`driver/${source}.ts`).map((name) =>
      build({
        ...forNode,
        entryPoints: [`harness/languages/${name}/driver/${source}.ts`],
        outfile: `dist/runtime/${name}/${made}.cjs`,
      }),
    ),
  ),
  build({ ...common, entryPoints: ['harness/pages/main.tsx'], outfile: 'dist/runtime/report.js', minify: true }),
  build({ ...common, entryPoints: ['harness/pages/style.css'], outfile: 'dist/runtime/report.css' }),
]);
chmodSync('dist/cli.js', 0o755);
for (const name of languagesWith('runtime'))
  cpSync(`harness/languages/${name}/runtime`, `dist/runtime/${name}`, { recursive: true });
cpSync('node_modules/readline-sync/lib/readline-sync.js', 'dist/runtime/javascript/readline-sync.cjs');
// Only the WASM files: the grammars' packages hold native builds too.
const grammars = readdirSync('node_modules').filter((name) => name.startsWith('tree-sitter-'));
for (const name of grammars) cpSync(`node_modules/${name}/${name}.wasm`, `dist/runtime/syntax/${name}.wasm`);
for (const name of ['web-tree-sitter.cjs', 'web-tree-sitter.wasm'])
  cpSync(`node_modules/web-tree-sitter/${name}`, `dist/runtime/syntax/${name}`);
cpSync('harness/authoring/templates', 'dist/runtime/templates', { recursive: true });

const schemaScript = await build({
  ...forNode,
  stdin: {
    contents: "console.log(JSON.stringify(require('./harness/assignment/schema.ts').assignmentJsonSchema(), null, 2))",
    resolveDir: '.',
  },
  define: { 'import.meta.url': '""' },
  write: false,
});
writeFileSync(
  'dist/assignment.schema.json',
  execFileSync(process.execPath, { input: schemaScript.outputFiles[0]?.text }),
);

// The libraries' licences ask that their notices travel with their code.
const copied = ['readline-sync', 'web-tree-sitter', ...grammars].map((name) => `node_modules/${name}`);
const inputs = [...bundles.flatMap(({ metafile }) => Object.keys(metafile.inputs)), ...copied];
const libraries = new Set(inputs.flatMap((path) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
const notices = [...libraries].sort().map((folder) => {
  const { name, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const file = readdirSync(folder).find((each) => /^licen[sc]e/i.test(each));
  return `# ${name}\n\n${file ? readFileSync(join(folder, file), 'utf8') : license}`;
});
writeFileSync('dist/LICENSES.txt', [`# gradewright\n\n${readFileSync('LICENSE', 'utf8')}`, ...notices].join('\n\n'));

/** @param {string} folder */
const fingerprint = (folder) => {
  const hash = createHash('sha256');
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort()) {
    if (statSync(join(folder, name)).isFile()) hash.update(readFileSync(join(folder, name)));
  }
  return hash.digest('hex').slice(0, 24);
};
const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
const runtimes = Object.fromEntries(
  languagesWith('runtime').map((name) => [name, fingerprint(`dist/runtime/${name}`)]),
);
const info = { version, fingerprint: fingerprint('dist'), runtimes };

if (process.argv.includes('--types')) {
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  execFileSync(process.execPath, [tsc, '--project', 'tsconfig.types.json'], { stdio: 'inherit' });
}
// Written last, since its presence says that the build is whole.
writeFileSync('dist/build.json', JSON.stringify(info));
