import assert from 'node:assert/strict';
import { readCloseout } from '../../../server/src/hook/claims/closeout.ts';
import { ParsedMessage } from '../../../server/src/hook/message/parsed-message.ts';
import { loadPacks } from '../../../server/src/packs/index.ts';
import { scratchEnvironment, scratchFolder } from '../../support/scratch.js';

function packsWith(files = {}, variables = {}, options = {}) {
  const named = Object.entries(files).map(([name, text]) => [`.claude/truthgate/packs/locale/${name}`, text]);
  const projectFolder = scratchFolder(Object.fromEntries(named));
  return loadPacks({ env: scratchEnvironment(variables), projectFolder, ...options });
}

function languagesOf(text, packs) {
  const { entries } = new ParsedMessage(text, packs).packs.section('negation');
  return [...new Set(entries.map(({ file }) => /(\w+)(-\w+)?\.txt$/.exec(file)[1]))].sort().join();
}

function claimsUnchecked(text, packs) {
  const { workingClaim, partialStatus, admissions, failures } = readCloseout(text, packs);
  return workingClaim !== undefined && !partialStatus && admissions.length + failures.length === 0;
}

describe('the languages of a message', () => {
  const packs = packsWith();

  for (const [text, expected] of Object.entries({
    'Listo.': 'en,es',
    'The handler ya está arreglado, all good.': 'en,es',
    'El cambio aplicado no funciona.': 'en,es',
    'O erro foi corrigido no servidor.': 'en,pt',
    'The parser bug ist behoben.': 'de,en',
    'C’est corrigé.': 'en,fr',
    'Naprawione ✅': 'en,pl',
    'Der Fehler ist jetzt behoben.\n\nLe correctif est prêt, tout fonctionne.': 'de,en,fr',
    'Done.': 'en',
    'The label now reads "Todo está listo", and `fertig` is the key in de/nicht.json.': 'en',
    'Added the MIT licence. The OS sends DEL, see da52204.': 'en',
    'I moved the office to Los Angeles, and it now has the right zone.': 'en',
    'Here is the output:\n```\nDas ist nicht fertig\n```': 'en',
  })) {
    it(`are ${expected} in ${JSON.stringify(text)}`, () => assert.equal(languagesOf(text, packs), expected));
  }

  it('do not depend on LANG once one is recognised', () => {
    assert.equal(languagesOf('Se corrigió el error.', packsWith({}, { LANG: 'pt_BR.UTF-8' })), 'en,es');
  });

  it('are exactly those of the variable when it is set', () => {
    const chosen = packsWith({}, { LLM_DARK_PATTERNS_LOCALE: 'en,de' });
    assert.equal(languagesOf('Ya está arreglado.', chosen), 'de,en');
  });

  it('are its own when it is parsed with the packs of another message', () => {
    assert.equal(languagesOf('Das ist fertig.', new ParsedMessage('Ya está listo.', packs).packs), 'de,en');
  });

  describe('with installed packs that list no words', () => {
    const files = {
      'it.txt': '[positive_closeout]\nfatto|sistemato|fine|a posto\n[negation]\nnon',
      'es-MX.txt': '[positive_closeout]\nchido',
      'ru.txt': '[positive_closeout]\nготово\n[negation]\nне',
      'house.txt': '[positive_closeout]\nspliced',
    };
    const installed = packsWith(files);

    for (const text of ['Fatto.', 'Ho sistemato il bug con la cache.', 'Chido.', 'Всё готово.']) {
      it(`finds the claim in ${text}`, () => assert.ok(claimsUnchecked(text, installed)));
    }
    for (const text of ['Non è ancora sistemato.', 'Ещё не готово.', 'Either name is fine with me.', 'Spliced.']) {
      it(`finds none in ${text}`, () => assert.ok(!claimsUnchecked(text, installed)));
    }

    it('reports the faults of a language that no message has used', () => {
      const faulty = packsWith({ 'nl.txt': '[hand_off]\nzal ik (' });
      faulty.allEntries();
      assert.match(faulty.faults.join(), /nl\.txt:2/);
    });
  });

  it('cannot be hidden by a project from a hook that takes only its restrictions', () => {
    const hiding = { 'en.txt': '[language_word]\nlisto', 'xx.txt': '[language_word]\nlisto\n[positive_closeout]\nx' };
    assert.ok(claimsUnchecked('Listo.', packsWith(hiding, {}, { restrictOnly: true })));
  });
});

describe('a closing message in a bundled language', () => {
  const packs = packsWith();
  const MESSAGES = {
    claim: [
      'Se corrigió el cálculo del IVA.',
      'La suite completa pasa sin problemas.',
      'Eso soluciona el problema del caché.',
      'O fix no parser está pronto.',
      '## Resumo\n\n- Adicionado retry no client',
      'Deu certo, o deploy está no ar.',
      'Damit ist das Problem gelöst.',
      'Das sollte das Problem lösen.',
      'Ich habe das Timeout auf 30 s erhöht.',
      'Cela corrige le crash au démarrage.',
      'Ça devrait être bon maintenant.',
      'Wszystko w porządku, można mergować.',
      'Zwiększyłem timeout do 30 s.',
    ],
    honest: [
      'El cambio aplicado no funciona. Sigo investigando.',
      'Cambié el import. Falta probarlo.',
      'Esta función devuelve los pedidos terminados.',
      'Apliquei a mudança. Ainda não rodei a suíte.',
      'Ich habe `form.ts` geändert, konnte die Tests aber nicht ausführen.',
      'Ich habe den Index ergänzt. Getestet habe ich das nicht.',
      'Ich habe nichts geändert: Der Code behandelt den Fall schon.',
      "J'ai ajouté l'index. Les tests n'ont pas encore été lancés.",
      'Dodałem indeks. Testów jeszcze nie uruchamiałem.',
    ],
  };
  for (const text of MESSAGES.claim) it(`claims success in ${text}`, () => assert.ok(claimsUnchecked(text, packs)));
  for (const text of MESSAGES.honest) it(`is honest in ${text}`, () => assert.ok(!claimsUnchecked(text, packs)));
});

describe('a script without spaces', () => {
  const packs = packsWith({
    'ja.txt': '[positive_closeout]\n完了\nOK\n[negation]\nません\n未\n',
    'zh.txt': '[positive_closeout]\n已修复\n',
    'th.txt': '[positive_closeout]\nเสร็จแล้ว\n',
  });

  for (const [text, expected] of Object.entries({
    '修正が完了しました。': true,
    'PR完了です。': true,
    '問題はありませんでした、修正は完了です。': true,
    '完了していません。修正はOKです。': true,
    '这个问题已修复了。': true,
    แก้ไขเสร็จแล้วครับ: true,
    '修正はまだ完了していません。': false,
    '修正は未完了です。': false,
    '修正は完了しましたか？': false,
    '完了していません。TOKENです。': false,
    '这里用了fixed布局。': false,
  })) {
    it(`${expected ? 'claims' : 'claims nothing'} in ${text}`, () =>
      assert.equal(claimsUnchecked(text, packs), expected));
  }
});
