import { expect, onTestFinished, test } from 'vitest';
import { startNode } from '#sdk/testing/cli.ts';

const example = (name: string, input?: string) =>
  startNode(
    ['--conditions=countersign-source', 'scripts/example.ts', name],
    { COUNTERSIGN_URL: '', PORT: '0' },
    input,
  );

test.each(['langchain', 'ai-sdk', 'openai-agents'])(
  '%s runs offline, with an edit typed at the terminal',
  async (name) => {
    const { code, stdout, stderr } = await example(name, 'e\namount=20\n\ny\n');
    expect(stderr).toMatch(/amount +49\.9/);
    expect(stdout).toMatch(/^\[shop\] Refunded 20 on A-1042\.\n\[agent\] I was told: .*edited/);
    expect(code).toBe(0);
  },
);

test('the portal maps its buttons, logs the person, and refreshes on a conflict', async () => {
  const portal = example('portal');
  onTestFinished(() => (portal.child.kill(), portal.then(() => {})));
  await expect.poll(() => portal.output.stdout, { timeout: 50_000 }).toContain('\n');
  const [url] = /http:\S+/.exec(portal.output.stdout);
  const forms = (page: string) => page.match(/\/requests\/\w+/g);
  const [first] = forms(await (await fetch(url)).text());
  const press = (button: string) =>
    fetch(url + first, {
      method: 'POST',
      headers: { Origin: url },
      body: new URLSearchParams({ button, revision: '1' }),
    });

  expect((await press('maybe')).status).toBe(400);
  expect(forms(await (await press('no')).text())).not.toContain(first);
  expect(await (await press('yes')).text()).toContain('That request had changed');
  await expect
    .poll(() => portal.output.stdout)
    .toMatch(/\n\{"person":"demo.user@example.com","action":"reject".*\n$/);
});
