import { expect, test } from 'vitest';
import { runCommand } from '../support/index.ts';
import { dashboard, see, seeHeading, TOKEN } from './fixture.ts';

test('after import --atlas, the Records page shows its verdicts and lifespans as imported', async () => {
  await runCommand(['import', '--atlas', '--server', dashboard.coordinator.url, '--token', TOKEN]);
  const page = await dashboard.open('records');
  const row = page.getByRole('listitem').filter({ hasText: '(2,1)c/3asymmetricnone' });
  expect(await row.innerText()).toMatch(/none: \w+[^]*none to 8 \(imported\) · found at 9[^]*\d+ cells/);
  await see(page, 'Imported from the atlas');
  await row.getByRole('link', { name: /cells/ }).click();
  await seeHeading(page, 'Found by');
  await see(page, 'Imported from the atlas');
});
