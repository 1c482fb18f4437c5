import { TABLE_HEAD, tableRow, type Report } from './report.ts';

const SUITES: Record<string, () => Promise<{ run(report: Report): Promise<void> }>> = {
  'first-row': () => import('./first-row.ts'),
  console: () => import('./console.ts'),
  arguments: () => import('./arguments.ts'),
  agents: () => import('./agents.ts'),
  server: () => import('./server.ts'),
  scale: () => import('./scale.ts'),
  crashes: () => import('./crashes.ts'),
  governance: () => import('./governance.ts'),
};

const asked = process.argv.slice(2);
for (const name of asked.length > 0 ? asked : Object.keys(SUITES)) {
  const load = SUITES[name];
  if (!load) throw new Error(`There is no suite "${name}". Choose from: ${Object.keys(SUITES).join(', ')}.`);
  console.log(`\n## ${name}\n\n${TABLE_HEAD}`);
  await (await load()).run((finding) => console.log(tableRow(finding)));
}
