import { editDistance } from '../core/text.js';
import { fold, skeleton } from './language/spelling.js';

const wordsOf = (text: string): Set<string> => new Set(text.trim().split(/\s+/).map(skeleton));

/** A yes, unless it only comes with thanks: "ok, thanks" ends a conversation. */
const ASSENT = wordsOf(`ok okay okey oki k kk alright vale vabene`);

const YES = wordsOf(`yes y ye yea yeah yep yup ya yah yas yessir aye sure confirm confirmed
  confirming proceed approve approved accept agree agreed affirmative authorize authorise absolutely
  definitely certainly correct exactly continue finalize finalise go goahead doit sendit ofcourse
  soundsgood lgtm ofc forsure si certo certamente conferma confermo confermare procedi procediamo vai fallo invialo
  inviala claro dale hazlo confirmo confirmar confirma procede adelante porsupuesto oui ouais daccord
  confirme confirmer biensur vasy ja jawohl klar bestatigen bestatige da sim 👍 ✅`);

const NO = wordsOf(`no n nope nah naw nay never not dont cancel cancelled canceled stop abort deny
  reject refuse decline discard scrap undo negative nevermind nvm changedmymind forgetit annulla annullare
  annullala ferma rifiuta rifiuto cancela cancelar rechazar rechazo non annule annuler annulez nein
  abbrechen ablehnen nicht stopp nao niet nyet 👎 ❌`);

const THANKS = wordsOf('thanks thank thx grazie gracias merci danke');

/** May stand beside a yes without changing it. */
const COURTESY = wordsOf(`please pls plz now it this that thats the transaction tx txn transfer
  payment operation interaction call deployment pending prepared send sign submit execute run deploy
  complete finish do i id lets just and right you can may want would like wish to me ready everything
  all details are seems looks bro hell thing man mate dude sir oh well then good great perfect cool fine is its
  am im with asap hurry quick quickly immediately already la transazione pure tutto per favore por favor transaccion je
  svp bitte ich die transaktion`);

/** May stand beside a no. A wrong no costs nothing, so this list is the longer one. */
const REGRET = wordsOf(`wait actually sorry anymore yet way maybe later have ive hold on off oops
  wrong a an was mistake made rather for about second thought thoughts too expensive high much
  fee fees gas amount address need longer any more at time moment today think better leave
  whole last one my of because but prefer decided ne pas voglio piu quiero lo
  joke joking kidding jk testing test trying only playing messing around lol haha bad m hm um uh ah mission
  scherzo scherzavo stavo scherzando broma era blague scherz`);

const PHRASES: [RegExp, string][] = [
  [/\bgo (ahead|for it|on)\b|\bship it\b|\bmake it (so|happen)\b/g, 'goahead'],
  [/\b(do|send|sign|submit|execute) it\b/g, 'doit'],
  [/\b(sounds|looks|all|seems) (good|fine|right|great)\b|\bthats right\b/g, 'soundsgood'],
  [/\bfor sure\b/g, 'forsure'],
  [/\bchanged? my mind\b|\bho cambiato idea\b/g, 'changedmymind'],
  [/\bforget (about )?(it|that)\b|\bcall it off\b|\blascia (stare|perdere)\b/g, 'forgetit'],
  [/\b(of|va|por|bien|never|vas)[ -](course|bene|supuesto|sur|mind|y)\b/g, '$1$2'],
];

const MEANT = ['confirm', 'proceed', 'approve', 'cancel', 'transaction', 'please'].map(skeleton);
const SLIPS: Record<string, string> = { yse: 'yes', yez: 'yes', yeh: 'yes' };

function respell(typed: string): string {
  const word = skeleton(typed.replace(/^(no|yes|si|ok)\1+$/, '$1'));
  const isSlipOf = (meant: string): boolean => word.length > 4 && editDistance(word, meant) <= 1;
  return MEANT.find(isSlipOf) ?? (Object.hasOwn(SLIPS, word) ? String(SLIPS[word]) : word);
}

/**
 * Reads a message that is nothing but a yes or a no. This is the only way that words confirm a
 * card, so any doubt (a question, a number, a "but", an unknown word) makes it neither.
 */
export function readAnswer(message: string): 'yes' | 'no' | undefined {
  const text = PHRASES.reduce(
    (joined, [phrase, word]) => joined.replace(phrase, word),
    fold(message).replace(/\s+/g, ' '),
  );
  const words = (text.match(/[\p{L}\d]+|\p{Extended_Pictographic}/gu) ?? []).map(respell);
  const has = (set: Set<string>): boolean => words.some((word) => set.has(word));
  const isMadeOf = (...more: Set<string>[]): boolean =>
    words.every((word) => [ASSENT, YES, THANKS, COURTESY, ...more].some((set) => set.has(word)));
  const isQuestion = /[?¿]|^\W*(is|are|am|can|may|would|do i) /.test(text);
  if (has(NO)) {
    const isDoubt =
      /\b(not sure|why not|no need to wait)\b/.test(text) || /^\W*(can|do) i /.test(text);
    const asksAnew = /\b(send|make|deploy|call) an? /.test(text);
    return !isDoubt && !asksAnew && isMadeOf(NO, REGRET) ? 'no' : undefined;
  }
  const isYes = has(YES) || (has(ASSENT) && !has(THANKS));
  const asksForMore = /\b(send|transfer) all\b|\b(want|like) to (deploy|call|transfer)\b/.test(
    text,
  );
  return isYes && isMadeOf() && !isQuestion && !asksForMore ? 'yes' : undefined;
}
