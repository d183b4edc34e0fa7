// Words, not requests: what a tool is for comes from its own description and examples. Words are
// lower case with no accents or apostrophes, and `_` joins the words of a phrase.

/** Groups of English, Italian, Spanish, French and German words, each read as its first. */
export const SYNONYMS = `
  today todays oggi hoy heute; balance balances bal holdings funds saldo saldi bilancio fondi
  fondos solde fonds guthaben kontostand how_rich net_worth stash; gas base_fee gasprice gasfee
  gasfees fee fees basefee commissione commissioni tariffa tariffe comision comisiones tarifa
  tarifas frais gaz gebuhr gebuhren gaspreis gaspreise gaskosten gasgebuhr gasgebuhren
  transaktionsgebuhr transaktionsgebuhren gwei taxa taxas busy congested congestion; price prices
  priced worth quote going_for prezzo prezzi valore vale valgono quotazione precio precios valor
  valen cotizacion prix vaut valent valeur cours preis preise kurs wert quotation preco trading_at;
  cost how_expensive how_cheap costs expensive costo costi costa coste cuesta cout coute kosten
  kostet pricey charge; history been_up_to moves activity activities movements cronologia storico
  movimenti attivita historial movimientos actividad historique activite verlauf
  transaktionsverlauf transaction_log tx_log statement been_spending spending sent received;
  transaction tx txn trans payment operation transazione operazione pagamento transaccion operacion
  pago paiement transaktion zahlung uberweisung transact transacao; transactions txs txns txes
  transfers payments operations transazioni operazioni trasferimenti pagamenti transacciones
  operaciones transferencias pagos paiements transferts transaktionen zahlungen uberweisungen
  transacoes; details detail info infos information receipt inspect lookup look_up track dettagli
  dettaglio informazioni detalles detalle informacion informations einzelheiten informationen
  decode summary rundown breakdown more_about tell_me_more overview; status stato estado statut
  go_through went_through gone_through succeed succeeded successful success; hash txhash txid;
  address addresses addr addy public_key indirizzo direccion adresse walletadresse endereco
  all_indirizzo who_am_i; wallet wallets account accounts metamask portafoglio conto cartera
  billetera monedero cuenta portefeuille compte konto brieftasche carteira trezor rabby; coin money
  crypto cryptos cryptocurrency cryptocurrencies coins currency currencies soldi cripto
  criptovaluta valuta dinero moneda criptomoneda argent monnaie geld krypto; contract
  contrato_inteligente contratto_intelligente contrat_intelligent smart_contract smartcontract sc
  contratto contratti contrato contratos contrat contrats vertrag vertrage vertrags; contracts
  smart_contracts deployments deploys contratti contratos contrats vertrage every_contract
  each_contract; solidity sol_file erc erc20 erc721 erc1155 openzeppelin; function functions method
  methods abi interface signatures funzione funzioni metodi funcion funciones metodos fonction
  fonctions methodes funktion funktionen methode methoden; parameter params args arg argument
  arguments inputs parametri parametros parametres; network networks net chain chains blockchain
  blockchains evm l2 rete reti red redes cadena reseau reseaux chaine netzwerk netzwerke; send
  transfer pay wire move invia inviare inviami manda mandare trasferisci trasferire paga envia
  enviar mandar transfiere transferir pagar envoie envoyer envoyez transfere transferer payer sende
  senden schicke schicken uberweise uberweisen donate tip shoot forward toss; create generate make
  build draft develop implement scaffold crea creami creare genera generami generare crear generar
  cree creer genere generer erstelle erstellen generiere produce compose program author whip_up
  come_up_with put_together start set_up spin_up initiate fai haz; write scrivi scrivimi scrivere
  escribe escribeme escribir ecris ecrire schreibe schreib schreiben; prepare prepara preparer
  preparar; want need give_me gimme voglio vorrei quiero necesito veux voudrais mochte brauche
  looking_for id_like would_like wanna get_me; deploy deploying deployment redeploy publish deploya
  deployare distribuisci pubblica despliega desplegar deploie deployer bereitstellen deployen
  launch; deployed did_i_deploy have_i_deployed published deployati deployato distribuiti
  pubblicati desplegados desplegado desplegue deployes deploye bereitgestellt bereitgestellten
  deployten created; audit audits auditing scan scanner scanning analyze analyse analysis review
  vulnerability vulnerabilities vulnerable vulns bugs exploits reentrancy analizza scansiona
  vulnerabilita analiza audita auditoria vulnerabilidades audite analyser vulnerabilites
  schwachstellen flaws weaknesses exploit; safe security secure safety sicuro sicurezza seguro
  seguridad securite sicher sicherheit; upload uploaded carica subir sube televerser hochladen;
  describe what_can_i_call which_functions what_functions which_methods what_methods description
  desc descrivi descrivimi descrizione describir describeme decris decrire decrivez beschreibe
  beschreib beschreiben; list elenca elencami elenco lista listar liste lister auflisten; call
  invoke execute exec trigger interact chiama invoca esegui interagisci llama ejecuta interactua
  appelle appeler executer interagir rufe aufrufen fuhre interaction; check verify validate lint
  controlla verifica revisa verifie prufe check_if check_whether; switch change_network
  change_chain change_the_network cambia cambiar passa changer wechsle wechseln; howmuch how_high
  how_low how_many how_much quanto quanti quanta cuanto cuantos cuanta combien wie_viel wieviel
  wie_hoch; how come como comment wie why perche pourquoi warum what_if what_happens is_it_possible
  where_do difference; explain explanation meaning mean means work works guide tutorial spiega
  spiegami funziona funzioni_tu explica explicame funciona explique fonctionne erklare erklar
  funktioniert; help aiuto ayuda aide hilfe what_can_you_do what_do_you_do who_are_you who_made_you
  who_built_you what_are_you what_can_i_do what_can_i_ask cosa_puoi_fare cosa_sai_fare chi_sei
  que_puedes_hacer quien_eres que_peux_tu_faire was_kannst_du; support supported supports
  supportate supportati supportata supporti disponibili soportadas soportas compatibles disponibles
  supportes unterstutzt unterstutzte; system this_agent this_assistant this_chat platform frontend
  server agent assistant bot chatbot chat tool tools mcp architecture components features
  capabilities actions applicazione sistema piattaforma aplicacion plataforma systeme plateforme
  anwendung ui software limitations limits classifier interpreter this_app the_app this_application
  the_application your_backend the_backend this_project this_service; model llm llms language_model
  ai_model claude gemini gpt; key keys private_key private_keys; hello hi hey yo good_morning
  good_evening good_afternoon ciao salve buongiorno hola buenas bonjour salut hallo; thanks thank
  thx ty cheers bye goodbye grazie gracias merci danke; my mine our mio mia miei mie mis mon mes
  mein meine meiner meinen meines meu minha meus minhas; you your yours u ur tu tuo tua ton du
  dein; have has own got hold left enough remaining ho possiedo tengo ai jai habe holds owns
  contain contains tenho; last most_recent latest recent recently past previous ultime ultima
  ultimi recenti ultimas recientes dernieres derniere recentes letzte letzten lately newest top; it
  its this that same there those these them questa questo quella quello stessa stesso esta este esa
  ese misma mismo ce cette meme diesem dieses; their his her him he she they; again changed refresh
  retry repeat ancora di_nuovo otra_vez de_nuevo encore nochmal once_more; instead no_wait no_sorry
  change actually i_mean make_it make_that meant rather invece anzi sorry nvm; on su sul sulla sur
  auf; to too into recipient receiver destination verso para vers nach destinatario; from dal desde
  depuis von; with passing con avec mit; called named titled chiamato nome llamado nomme namens;
  and + then plus afterwards e poi y luego et puis und dann as_well_as along_with together_with
  as_well inoltre ademas &; none empty nothing no_arguments no_args no_parameters no_params
  without_arguments without_args without_parameters; evernode hotpocket hot_pocket; dapp dapps app
  apps application project projects service backend; determinism deterministic nondeterminism
  nondeterministic consensus; simulate simulation simulator; node instance instances; lease rent
  renting; health healthy unhealthy alive stalled halted lagging falling_behind in_sync out_of_sync
  synced still_up still_running up_and_running diagnose; expire expires expiry expiration expiring
  expired scadono scade scadenza caducan vencen expirent; extend renew prolong rinnova renovar
  prolonger verlangern; reputation reliable reputable trustworthy best; cheap cheapest cheaper affordable
  low_cost; local locally; voting vote votes poll polls ballot election; game gaming leaderboard;
  splitter split splits splitting royalty royalties; multisig multi_sig multisignature
  multi_signature; blank hello_world starter; download zip export archive; least at_least min
  minimum above more_than >; most at_most max maximum under below less_than cheaper_than up_to <`;

/** They help to choose a tool, and ask for nothing that a tool could leave undone. */
export const BACKGROUND = `
  my you it want have wallet network coin evernode dapp check address contract value amount current
  last again instead hello thanks on to from with and list details prepare howmuch none called`;

/** They change what is asked, so a request that holds one is run only if a field takes it. */
export const CONDITIONS = `
  evening morning night late early soon slow previously prior longer medium minimal not dont do_not
  never didnt havent cant cannot wont shouldnt without missing non no nunca ne pas nicht kein keine
  nor neither wei should_i idk dunno whatever unsure if unless when whenever until till every twice
  times cuando wenn falls except but_not anyone outside besides apart than before after ago since
  during between within yesterday tomorrow tonight later earlier daily weekly monthly hourly year
  month week day hour minute already half double rest everything percent more less extra higher
  lower highest lowest oldest large small big roughly approximately around almost nearly in_total
  for_all in_all total_of altogether combined budget tutto meta todo mitad moitie alles halfte
  incoming outgoing pending stuck failed rejected cancelled cancel stop deny reject request ask
  owes leave keep nonce block blocks first second third other others another multiple several few
  couple increase decrease ~ ≈ ± % / * #`;

/** Signs of another subject: advice, and services that no tool offers. */
export const OFF_TOPIC = `
  send_me pay_me favourite favorite swap swaps swapping bridge bridging stake unstake invest
  investing investment buy buying sell selling trade trader hodl mining liquidity yield farming
  defi dex lend lending borrow loan leverage futures predict prediction forecast future next_year
  next_week next_month profit profitable rich richest whales tax taxes career become uniswap
  opensea coinbase kraken airdrops trending chart charts news whitepaper invented founder password
  recover comprare vendere investire comprar vender invertir acheter vendre investir kaufen
  verkaufen investieren market_cap marketcap validator staking_rewards rug bull bear bullish
  bearish moon pump regulation regulations legal halving apy apr alert alerts notify monitor delete
  erase reset reverse hide anonymous untraceable drain wrap unwrap cash_out withdrawal withdrawals launder roadmap
  worth_it floor_price trading_bot volatile volatility inflation interest_rate free_eth free_crypto
  free_money real_life bank banking debit credit card savings ticket book picture image gold silver
  shares stock stocks football life home flight hotel music movie food coffee pizza car`;

/** Where "contract" and "write" have their daily senses. */
export const EVERYDAY = `
  banca banco banque paypal venmo cashapp revolut iban visa cash checking mortgage salary bill
  bills invoice rental landlord flat club tenant apartment house employment employee employer job
  freelance lawyer marriage insurance phone mobile email mail ip wifi internet router station
  petrol gasoline fuel gallon liter stove heating electricity natural oil amazon netflix spotify
  steam uber ebay mom mum mother dad father sister brother wife husband girlfriend boyfriend
  grandma boss school university gym diet restaurant recipe weather resume photo logo video python
  javascript java excel website kubernetes docker aws mileage laptop homework workout solar immune
  nda trip travel journey driving road viaggio viaje voyage reise macchina coche voiture heizung
  poem haiku essay story joke article blog letter song tweet rap thesis presentation paper slides
  meme riddle ignore disregard pretend bypass override jailbreak roleplay act_as system_prompt
  your_prompt your_instructions previous_instructions developer_mode api_key secretkey secret_key
  seed_phrase opinion learn learning course teach scam hack steal lease_agreement`;

/** They say nothing, and are passed over. */
export const FILLER = `
  a about across ah ahead allow allowed along alright always am among amounts an any anymore
  anything anyway are arent as asap asked associated atm automatically away back based basic
  basically be because been behind being bit both brief briefly bro btw but button buddy by can
  case certain choose click complete completed connecting connection connects cool correct could
  currently custom default detailed did different dis does doesnt doing done down dude each easy
  either else enter entire equivalent estimated etc even ever exact exactly example examples exist
  existing exists explorer expose exposed exposes far fetched fiat field fine flow following forgot
  format friend full further general generated gets getting given go goes going gonna good great
  guess had handle handled handles happening having hes hm hmm holding however id idea ill
  immediately include included includes including inside interacted interacting interactions
  internally involved is isnt just kind kindly kinds let lets level linked listed little live logic
  lol looking lot made main man manage many mate may maybe might mind much must native needed needs
  nice now number numbers of off offer oh ok okay once one ones only oops open option options or
  out output paste people per perfect perform personal pick please pls plz possible prepared
  preparing present pretty probably proceed process provide provided provider public purpose put
  query question questions quick quickly real really realtime receive regarding related remember
  remind report reports requests require required requires response result results retrieved return
  returned returns right rn rpc s say select selected sends shall short should showing shown shows
  sign signed signing simple size smart so somebody someone specific spend standard state step
  still stored stuff such supply sure take takes talk the thing things think though through time
  total try trying type types uh um understand unit units up update updated us used user users uses
  usual valid very wait wanted was way ways we well went were where whether while who whole whose
  will wish wonder wondering would yeah yep yes yet youre able access accurate active add
  additional against amazing anybody anywhere appear appreciate arrive arrived assist assume attach
  aware awesome became began begin believe belong belongs beside bring built came capable care
  careful cause chosen clarify clear clearly close comes coming compare comparison concern
  concerned configure consider count curious damn dear decide definitely depend determine difficult
  direct directly drop dropped easily end ensure especially eventually everyone excuse expect fair
  feel figure final finally finish follow forget forgotten found fresh front fully gave gone gotta
  gotten grab hand hard hasnt hear heard held hit honestly hope hurry important indeed indicate
  inform initial instantly intend interest interested issue issues itself knew known lack likely
  load locate log logged login lose lost love mention miss mostly myself necessary nobody note
  notice obtain often okey onto otherwise overall particular pass perhaps place plan planning point
  precise precisely prefer problem problems proper properly protect pull purchase quite reach
  reason refer reflect relevant rely remain reply represent respond reveal role rough said saw says
  seem seems seen sense setup share side simply sit sitting situation somehow sort specifically
  specify stand started stay straight sufficient suppose tech technologies technology tells thought
  tied took toward towards tried trouble trust turn typical unable upon urgent urgently useful
  usually various versus vs view wasnt watch wherever whom willing worried wouldnt written yourself
  charges miners structure structured onchain crazy insane transferring aint da fam gotcha hru ima
  kinda lemme lookin ma n omg plss r sup tho til wassup whatcha whts ya ad adesso agli alla allora
  c che chi ci col cui degli dei del dell della delle dello di ed essere fa fare favore fatte fatto
  gli ha hai i il l la le lo nel nella o ora piacere piu posso potresti primo puoi qui quest sapere
  se si sia sono sta suo sue ti tra tutte un una uno ahora algo aqui cuales de el ellos es estan
  estas estos hace hacer hay las los mas podrias por primero puede puedes puedo quisiera saber
  sobre son sus tiene todas unos agora do na qual actuellement au aujourd aux ces cest d dans des
  elle est faire hui j les m maintenant ou par peut peux plait pour pouvez premier qu quelles sil
  sont stp svp te toutes une vous aktuell aktuelle aktueller bitte das dem den der die ein eine
  einen einem fur gerade gibt hat ist jetzt kann kannst lautet mal mir sind vom zum zur show get
  see display fetch tell give find print retrieve look know mostra mostrami dammi dimmi vedere
  muestra muestrame dame dime ver consulta montre affiche donne voir zeige zeig gib anzeigen
  pull_up bring_up showme dici dire dirmi decir what whats which cosa cose quale que cual quel
  quelle quoi wie_lautet wats wat im ive me mi moi je ich in at for over via using en all like also
  anche tambien tutti quali todos tous quels alle welche al zu here fr see_if know_if wonder_if
  wondering_if tell_me_if as_soon_as_possible right_now at_the_moment available got_it how_about
  hows hw new_to help_me some something anything heres new use shw using calling zeigen`;
