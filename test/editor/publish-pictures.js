// Copies the manual's pictures from where the last tour left them.
import { cpSync } from 'node:fs';
import { basename, join } from 'node:path';
import { ROOT } from '../support/programs.js';
import { CACHE } from '../support/cache.js';

for (const name of ['tour/finding', 'tour/verify', 'tour/playground', 'tour/review', 'prove/prove']) {
  cpSync(join(CACHE, 'editor-pictures', `${name}.png`), join(ROOT, 'docs', 'images', `${basename(name)}.png`));
}
