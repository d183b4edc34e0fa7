import { fold, skeleton } from './interpreter/spelling.js';

const wordsOf = (text: string): Set<string> => new Set(text.trim().split(/\s+/).map(skeleton));

const YES = wordsOf(`yes y ye yea yeah yep yup ya yah yas yess yessir aye ok okay okey oki k sure
  confirm confirmed confrim comfirm proceed approve approved accept agree agreed affirmative
  absolutely definitely certainly alright continue go goahead doit sendit signit ofcourse soundsgood
  looksgood allgood si certo certamente conferma confermo procedi vai vabene claro vale dale confirmo
  confirmar confirma adelante porsupuesto oui ouais daccord confirme confirmer biensur ja jawohl klar
  bestatigen bestatige da sim 👍 ✅`);

const NO = wordsOf(`no n nope nah naw nay never not dont cancel cancelled stop abort deny reject
  refuse decline discard negative nevermind nvm changedmymind forgetit annulla annullare ferma rifiuta
  cancela cancelar rechazar non annule annuler nein abbrechen nicht stopp niet nyet 👎 ❌`);

/** May stand beside a yes without changing it. */
const COURTESY = wordsOf(`please pls plz now it this that the transaction tx transfer payment send
  sign do i lets just and right thanks thank you bro man sir oh well then good great perfect fine is
  its am im with execute deploy grazie la transazione per favore por favor gracias transaccion merci
  bitte danke`);

/** May stand beside a no. A wrong no costs nothing, so this list is the longer one. */
const REGRET =
  wordsOf(`wait actually sorry want to anymore yet way maybe later have ive hold on oops
  wrong a was mistake operation everything rather id hell dont`);

const PHRASES =
  /\b(go ahead|go for it|do it|send it|sign it|of course|sounds good|looks good|all good|va bene|por supuesto|bien sur|never mind|changed? my mind|forget it)\b/g;

const joinPhrase = (phrase: string): string =>
  phrase.replace('go for it', 'go').replace('change ', 'changed').replaceAll(' ', '');

/**
 * Reads a message that is nothing but a yes or a no. This is the only way that words confirm a
 * card, so any doubt (a question, a number, a "but", an unknown word) makes it neither.
 */
export function readAnswer(message: string): 'yes' | 'no' | undefined {
  const text = fold(message).replace(/\s+/g, ' ').replace(PHRASES, joinPhrase);
  const words = (text.match(/[\p{L}\d]+|\p{Extended_Pictographic}/gu) ?? []).map((word) =>
    skeleton(word.replace(/^(no|yes|si|ok)\1+$/, '$1')),
  );
  const isMadeOf = (...sets: Set<string>[]): boolean =>
    words.every((word) => sets.some((set) => set.has(word)));
  if (words.some((word) => NO.has(word))) {
    const isDoubt = /\b(not sure|why not)\b/.test(text);
    return !isDoubt && isMadeOf(NO, YES, COURTESY, REGRET) ? 'no' : undefined;
  }
  const isYes = words.some((word) => YES.has(word)) && isMadeOf(YES, COURTESY);
  return isYes && !/[?¿]/.test(text) && !/^\W*is /.test(text) ? 'yes' : undefined;
}
