import { call, needsWallet, say, ask, type Planner } from '../plan.js';

export const planWrite: Planner = (clause, { wallet, awaiting }) => {
  if (!wallet) return say(needsWallet('have a contract written'));
  const saysWhatFor =
    clause.has('artefact') ||
    clause.tokens.some(({ spelling, word }) => spelling !== 'known' || /^erc|^stor/.test(word)) ||
    clause.tokens.length > 7;
  if (!saysWhatFor && !awaiting && !clause.hasWord('simple', 'basic')) {
    return ask('template', 'What should the contract do?', {});
  }
  return { steps: [call('writeContract', { userMessage: clause.text })] };
};

export const planDeploy: Planner = (_, { wallet }) =>
  wallet
    ? {
        steps: [{ say: 'Choose the .sol file and fill in its constructor.' }, { upload: 'deploy' }],
      }
    : say(needsWallet('deploy a contract'));

export const planAudit: Planner = (clause, { wallet, solidityFile }) => {
  if (!wallet) return say(needsWallet('audit a contract'));
  const namesIt = clause.hasWord(solidityFile?.replace(/\.sol$/i, '').toLowerCase() ?? '');
  const refersBack =
    namesIt ||
    clause.has('same') ||
    /\b(the|this) (smart )?(contract|code|file)\b/i.test(clause.text);
  return solidityFile && refersBack
    ? { steps: [call('scanVulnerabilitiesApi')] }
    : { steps: [{ say: 'Choose the .sol file to audit.' }, { upload: 'audit' }] };
};
