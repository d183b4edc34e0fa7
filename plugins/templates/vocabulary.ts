// Sets of words that stand for one another in a keyword phrase.
export const MONEY =
  'money|fund|payment|deposit|xah|xrp|evr|cash|coin|drops|stake|amount|sum|prize|pot|reward|capital';
export const INCOME =
  'revenue|profit|income|earnings|proceeds|sales|tip|fee|donation|rent|takings|winnings|payout|bill';
export const PAY = 'pay|paid|payout|release|unlock|earn|send|sent|receive|get|collect|disburse';
export const PERIOD = 'day|week|month|quarter|year|period|term|season';
export const PERIODIC = 'daily|weekly|monthly|quarterly|yearly|annual|annually|recurring|periodic';
export const PERSON =
  'user|member|people|person|customer|key|wallet|account|address|guest|tester|staff|student|partner';
export const OFFICER =
  'signer|cosigner|director|founder|owner|trustee|officer|admin|manager|council|board|committee|' +
  'guardian|keyholder|partner|parent';
