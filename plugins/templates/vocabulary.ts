// Sets of words that stand for one another in a keyword phrase.
export const MONEY =
  'money|fund|payment|deposit|xah|xrp|evr|cash|coin|drops|stake|amount|sum|prize|pot|reward|' +
  'capital|=savings|cent|penny|bonus|crypto|cryptocurrency';
export const INCOME =
  'revenue|profit|income|=earnings|proceeds|sales|tip|fee|donation|rent|=takings|=winnings|payout|' +
  'bill|surplus|gratuity|turnover|=yield';
export const PAY = 'pay|payout|release|unlock|earn|send|receive|get|collect|disburse';
/** Any sign that money is involved. */
export const MONEY_TALK = `${MONEY}|${INCOME}|pay|earn|buy|sell|cost|charge|spend|withdraw|invoice|budget|dollar|euro`;
export const PERIOD = 'day|week|fortnight|month|quarter|year|period|term|semester|season';
export const PERIODIC =
  '=daily|=weekly|fortnightly|monthly|=quarterly|yearly|annual|annually|recurring|=periodic|=periodically';
export const PERSON =
  'user|member|people|person|customer|key|wallet|account|address|guest|tester|staff|student|partner';
/** People as a body, such as one that decides things or is let in. */
export const GROUP =
  'member|resident|tenant|neighbor|neighborhood|citizen|shareholder|stakeholder|delegate|holder|' +
  'community|everyone|everybody|group|team|club|class|staff|employee|student|parent|people|fan|' +
  'audience|attendee|participant|judge|jury|panel|union|village|town|household|homeowner|colleague|user';
export const OFFICER =
  'signer|cosigner|signatory|director|founder|cofounder|owner|trustee|officer|admin|manager|' +
  'council|board|committee|guardian|keyholder|partner|parent|executive|treasurer|leader|' +
  'custodian|executor|steward|maintainer|approver|cfo|ceo';
