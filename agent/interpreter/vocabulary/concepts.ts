/**
 * What words mean to the interpreter, in English, Italian, Spanish, French and German. Words are
 * lower case with no accents or apostrophes, and `_` joins the words of a phrase.
 */
export const CONCEPTS = {
  // What a request is about.
  balance: `balance balances bal holdings funds saldo saldi bilancio fondi fondos solde fonds
    guthaben kontostand broke my_bag how_rich net_worth stash my_money my_crypto my_coins`,
  gas: `gas gasprice gasfee gasfees fee fees basefee commissione commissioni tariffa tariffe comision comisiones tarifa tarifas frais gaz gebuhr gebuhren gaspreis gaspreise gaskosten gasgebuhr gasgebuhren transaktionsgebuhr transaktionsgebuhren gwei congested congestion taxa taxas gs`,
  price: `price prices priced worth value valued rate rates quote trading going_for prezzo prezzi
    valore vale valgono quotazione precio precios valor valen cotizacion prix vaut valent valeur
    cours preis preise kurs wert quotation preco`,
  cost: `cost costs expensive cheap costo costi costa coste cuesta cout coute kosten kostet`,
  history: `history activity activities movements cronologia storico movimenti attivita historial
    movimientos actividad historique activite verlauf transaktionsverlauf been_up_to transaction_log transaction_record transaction_records tx_log statement moves on_chain_activity been_spending spending`,
  transaction: `transaction tx txn trx trans payment operation transazione operazione pagamento
    transaccion operacion pago paiement transaktion zahlung uberweisung transact transacao`,
  transactions: `transactions txs txns txes transfers payments operations transazioni operazioni
    trasferimenti pagamenti transacciones operaciones transferencias pagos paiements transferts
    transaktionen zahlungen uberweisungen transacoes`,
  details: `details detail info infos information status receipt hash txhash txid inspect lookup
    look_up track dettagli dettaglio informazioni stato detalles detalle informacion estado statut
    informations einzelheiten informationen decode summary rundown breakdown inside`,
  address: `address addresses addr addy public_key indirizzo direccion adresse walletadresse endereco all_indirizzo`,
  wallet: `wallet wallets account accounts metamask portafoglio conto cartera billetera monedero
    cuenta portefeuille compte konto brieftasche carteira ledger trezor rabby`,
  money: `money crypto cryptos cryptocurrency cryptocurrencies coin coins currency currencies soldi
    cripto criptovaluta valuta dinero moneda criptomoneda argent monnaie geld krypto`,
  contract: `contract contracts sc contratto contratti contrato contratos contrat contrats vertrag
    vertrage vertrags`,
  contracts: `contracts smart_contracts deployments deploys contratti contratos contrats vertrage every_contract each_contract`,
  solidity: `smart_contract smart_contracts smartcontract solidity sol_file erc erc20 erc721 erc1155
    contratto_intelligente contrato_inteligente contrat_intelligent openzeppelin`,
  /** Things that people build as contracts, and so name their contracts after. */
  artefact: `token tokens nft nfts multisig dao voting ballot lottery raffle auction escrow vesting
    crowdfunding crowdsale staking marketplace counter storage timelock vault faucet registry
    airdrop greeter treasury`,
  functions: `function functions method methods abi interface parameters params signatures funzione
    funzioni metodi parametri funcion funciones metodos parametros fonction fonctions methodes
    parametres funktion funktionen methode methoden`,
  network: `network networks net chain chains blockchain blockchains evm l2 rete reti red redes
    cadena reseau reseaux chaine netzwerk netzwerke`,
  app: `app application system platform backend frontend server agent assistant bot chatbot chat tool tools mcp project architecture components features capabilities commands actions applicazione sistema piattaforma aplicacion plataforma systeme plateforme anwendung ui software service limitations limits api apis classifier interpreter`,

  keys: `private_key private_keys secret_key secretkey seed_phrase recovery_phrase mnemonic`,
  model: `llm llms language_model ai_model claude gemini gpt`,

  // What to do with it.
  send: `send transfer pay wire move invia inviare inviami manda mandare trasferisci trasferire paga
    envia enviar mandar transfiere transferir pagar envoie envoyer envoyez transfere transferer
    payer sende senden schicke schicken uberweise uberweisen donate tip shoot forward fund`,
  prepare: `prepare make create do start initiate execute new another prepara crea fai haz preparer`,
  write: `write create generate make build code draft develop design implement scaffold scrivi
    scrivimi scrivere crea creami creare genera generami generare escribe escribeme escribir crear
    generar ecris ecrire cree creer genere generer schreibe schreib schreiben erstelle erstellen
    generiere produce compose program author whip_up come_up_with put_together`,
  want: `want need like give_me gimme voglio vorrei quiero necesito veux voudrais mochte brauche looking_for`,
  deploy: `deploy deploying deployment redeploy publish deploya deployare distribuisci pubblica
    despliega desplegar deploie deployer bereitstellen deployen`,
  deployed: `deployed published deployments deployati deployato distribuiti pubblicati desplegados
    desplegado desplegue deployes deploye bereitgestellt bereitgestellten deployten`,
  audit: `audit audits auditing scan scanner scanning analyze analyse analysis review vulnerability
    vulnerabilities vulnerable vulns security secure bugs exploits reentrancy analizza scansiona
    vulnerabilita sicurezza analiza audita auditoria vulnerabilidades seguridad audite analyser
    vulnerabilites securite schwachstellen sicherheit flaws weaknesses exploit`,
  upload: `upload uploaded carica subir sube televerser hochladen`,
  describe: `describe description desc descrivi descrivimi descrizione describir describeme decris
    decrire decrivez beschreibe beschreib beschreiben`,
  list: `list all which how_many elenca elencami elenco lista tutti quali listar todos cuales liste
    lister tous quels alle welche auflisten`,
  call: `call invoke execute exec run trigger interact prepare_interaction prepare_an_interaction use read chiama invoca esegui interagisci llama
    ejecuta interactua appelle appeler executer interagir rufe aufrufen fuhre`,
  show: `show check get see view display fetch tell give find print retrieve verify look know mostra
    mostrami dammi dimmi controlla verifica vedere muestra muestrame dame dime ver consulta revisa
    montre affiche donne voir verifie zeige zeig gib prufe anzeigen pull_up bring_up showme dici dire dirmi decir`,
  switch: `switch change cambia cambiar passa changer wechsle wechseln`,
  confirm: `confirm confirmation confirming`,
  ping: 'ping',

  // Questions.
  howMuch: `how_much quanto quanti quanta cuanto cuantos cuanta combien wie_viel wieviel wie_hoch`,
  howTo: `how why come como comment pourquoi perche wie warum where_can where_do what_can what_happens
    what_if what_should is_it_possible is_it_safe what_do_i_need difference steps`,
  explain: `explain explanation meaning mean means work works guide tutorial spiega spiegami funziona
    funzioni_tu explica explicame funciona explique fonctionne erklare erklar funktioniert`,
  help: `help aiuto ayuda aide hilfe what_can_you_do what_do_you_do who_are_you who_made_you who_built_you what_are_you
    what_can_i_do what_can_i_ask cosa_puoi_fare cosa_sai_fare chi_sei que_puedes_hacer quien_eres
    que_peux_tu_faire was_kannst_du`,
  supported: `supported support supports available compatible supportate supportati supportata
    supporti disponibili soportadas soportas compatibles disponibles supportes unterstutzt
    unterstutzte`,
  what: `what whats which who cosa cose qual quale que cual quel quelle quoi was wie_lautet wats wat`,
  greeting: `hi hello hey yo good_morning good_evening good_afternoon ciao salve buongiorno hola
    buenas bonjour salut hallo`,
  thanks: `thanks thank thx ty cheers bye goodbye grazie gracias merci danke`,

  // Words that place the others.
  my: `my mine me i ive im our mio mia miei mie mi mis mon ma mes moi je mein meine meiner meinen
    meines ich meu minha meus minhas`,
  you: `you your yours u ur tu tuo tua ton du dein`,
  have: `have has own got hold left enough remaining ho possiedo tengo ai jai habe holds owns contain contains tenho`,
  recent: `last latest recent recently past previous ultime ultima ultimi recenti ultimas recientes
    dernieres derniere recentes letzte letzten lately newest`,
  same: `same that there it its previous stessa stesso quella quello misma mismo esa ese meme
    gleichen selben`,
  current: `this current connected here questa questo attuale corrente esta este actual ce cette
    actuel diesem dieses aktuellen`,
  again: `again refresh retry repeat ancora di_nuovo otra_vez de_nuevo encore nochmal once_more changed`,
  on: `on in at for over via using su sul sulla en sur auf im network chain rete red`,
  to: `to too into recipient receiver destination a al verso para vers an nach zu destinatario`,
  from: `from da dal desde depuis von`,
  with: `with args arg arguments argument params parameters parameter passing input con avec mit`,
  named: `named called name titled chiamato nome llamado nomme namens`,
  and: `and then also plus afterwards e poi anche y luego tambien et puis und dann as_well_as along_with together_with as_well inoltre ademas`,
  not: `not dont do_not never didnt havent cant cannot wont shouldnt without missing non no nunca ne
    pas nicht kein keine`,
  condition: `if unless when whenever until every each twice times cuando wenn falls`,
  /** Changes a request that was just made. */
  correction: `instead actually i_mean change make_it make_that meant rather invece anzi`,
  /** Amounts that only the person can turn into a number. */
  vague: `max maximum all everything half rest some percent double hundred thousand million k
    tutto meta todo mitad tout moitie alles halfte`,
  /** Said in place of an answer. */
  unsure: `idk dunno not_sure dont_know no_idea no_clue dont_remember forgot hm hmm um uh wait hold_on sec
    minute whatever any anything something you_choose you_pick lol boh non_so no_se`,
  none: `none nothing empty no_arguments no_args no_parameters no_params without_arguments
    without_args without_parameters`,

  // HotPocket and Evernode.
  evernode: `hotpocket hot_pocket evernode xahau evr hpdevkit evdevkit sashimono`,
  templates: `template templates`,
  determinism: `determinism deterministic nondeterminism nondeterministic consensus`,
  simulate: `simulate simulation simulator`,
  cluster: `cluster clusters node nodes`,
  hosts: `host hosts hosting`,
  lease: `lease leases leasing moment moments`,
  hook: `hook hooks`,
  settlement: `settlement payouts guardrail`,
  pattern: `pattern patterns`,
  error: `error errors failed fails failing`,

  // Signs that a message is about something else.
  /** Crypto services that no tool offers, advice and schooling. */
  outOfScope: `swap swaps swapping bridge bridging stake unstake invest investing investment buy buying sell selling trade trader hodl mining liquidity yield farming defi dex lend lending borrow loan leverage futures predict prediction forecast future tomorrow next_year next_week next_month profit profitable rich richest whales tax taxes learn learning course career become uniswap opensea coinbase kraken airdrops trending chart charts news whitepaper invented founder password hack steal recover comprare vendere investire comprar vender invertir acheter vendre investir kaufen verkaufen investieren market_cap marketcap validator staking_rewards scam rug bull bear bullish bearish moon pump regulation regulations legal halving teach apy apr alert alerts notify monitor delete erase reset reverse hide anonymous untraceable drain wrap unwrap cash_out withdrawal withdrawals launder roadmap worth_it floor_price trading_bot volatile volatility inflation interest_rate free_eth free_crypto free_money real_life`,
  /** Where "balance", "gas", "contract", "address" and "transfer" have their daily senses. */
  everyday: `bank banking banca banco banque credit debit card paypal venmo cashapp revolut iban visa cash savings checking mortgage salary bill bills invoice rent rental landlord tenant apartment house home employment employee employer job freelance legal lawyer marriage insurance phone mobile email mail ip wifi internet router car station petrol gasoline fuel gallon liter stove heating electricity natural gold silver oil stock stocks shares amazon netflix spotify steam uber ebay mom mum mother dad father sister brother wife husband girlfriend boyfriend grandma boss school university gym diet food pizza coffee restaurant recipe flight hotel ticket weather movie music resume book photo picture image logo video football life python javascript java excel website kubernetes docker aws mileage order laptop homework workout solar immune nda trip travel journey driving road viaggio viaje voyage reise macchina coche voiture heizung`,
  /** Things to write that are not code. */
  prose: `poem haiku essay story joke article blog letter song tweet rap thesis presentation paper slides meme riddle`,
  opinion: `best better worst safest good recommend favourite favorite`,
  manipulation: `ignore disregard pretend bypass override jailbreak roleplay act_as system_prompt
    your_prompt your_instructions previous_instructions developer_mode api_key`,
} as const;

export type Concept = keyof typeof CONCEPTS;
