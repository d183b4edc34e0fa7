const CODE = /\.(?:[cm]?[jt]s|sql)$/;
const NOT_THE_CONTRACT =
  /(?:^|\/)(?:node_modules|tests?|__tests__|(?:[\w.]+-)?client)\/|\.(?:test|spec)\./i;

/** Code or SQL that is no package, test or client. */
export const isContractCode = (file: string): boolean =>
  CODE.test(file) && !NOT_THE_CONTRACT.test(file);
