// Copies the manual's pictures from where the last tour left them.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../support/programs.js';
import { CACHE } from '../support/conda-forge.js';

for (const name of ['finding.png', 'verify.png', 'playground.png', 'review.png']) {
  cpSync(join(CACHE, 'editor-pictures', 'tour', name), join(ROOT, 'docs', 'images', name));
}
