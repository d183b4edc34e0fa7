/**
 * Words that say nothing about a message's subject. A word in no list at all is a sign that the
 * message is about something else.
 */
export const NEUTRAL_WORDS = `
  a about above across actually after ah ahead allow allowed almost along already alright always am
  among amount amounts an any anymore anything anyway are arent around as asap ask asked associated
  atm automatically average away back based basic basically be because been before behind being
  below best better between big bit block blocks both brief briefly bro btw but button buddy by can
  cancel cancelled case certain choose click complete completed confirm confirmation confirmed
  connect connecting connection connects contain contains convert cool correct could couple created
  currently custom data day default deny detailed did different dis does doesnt doing done down
  download dude during each easy either else enter entire equivalent estimate estimated etc even ever
  exact exactly example examples exchange exist existing exists explorer expose exposed exposes far
  fast fetched few fiat field file files fine first five flow following forgot format four friend
  full further general generated gets getting given go goes going gonna good great guess had handle
  handled handles happen happened happening having he hes high hm hmm holding however id idk idea
  ill immediately include included includes including incoming inside instead interacted interacting
  interaction interactions internal internally involved is isnt just keep kind kindly kinds large
  later least less let lets level limit link linked listed little live logic lol long looking lot low
  made main man manage many market mate may maybe medium might mind minimal moment more most much
  multiple must native needed needs next nice nonce normal now number numbers nvm of off offer oh ok
  okay old once one ones only oops open option options or other others out outgoing output overview
  owned owner paid paste pending people per perfect perform personal pick please pls plz possible
  prepared preparing present pretty probably proceed process provide provided provider public purpose
  put query question questions quick quickly rather ready real really realtime receive received
  regarding reject rejected related remember remind report reports request requests require required
  requires response result results retrieved return returned returns right rn rpc s safe save saved
  say second select selected sender sending sends sent set several shall short should showing shown
  shows sign signed signing simple since single size small smart so somebody someone something sorry
  source specific spend spent standard state step still store stored stuck stuff succeed succeeded
  success successful such summary supply sure take takes talk ten test than the their them these they
  thing things think third those though three through time today total try trying two type types uh
  um under understand unit units up update updated us used user users uses usual valid very wait
  wanna wanted was way ways we wei well went were where whether while who whole whose will wish
  within wonder wondering would wrong yeah yep yes yesterday yet youre

  able access accurate active add additional against ago already altogether amazing another anybody
  anyone anywhere apart appear appreciate approximate approximately arrive arrived assist assume
  attach aware awesome bad became began begin believe belong belongs beside besides bring built busy
  came capable care careful cause cheaper cheapest chosen clarify clear clearly close come comes
  coming compare comparison concern concerned configure consider count curious currently damn dear
  decide decrease definitely depend determine did difficult direct directly drop dropped earlier
  early easily end ensure especially evening eventually everyone exactly excuse expect extra fail
  fair feel figure final finally finish follow forget forgotten found free fresh front fully gave
  gone gotta gotten grab hand hard hasnt hear heard held higher him his her hit honestly hope hour
  hours hurry important increase indeed indicate inform initial instantly intend interest interested
  issue issues itself knew known lack late leave likely load locate log logged login long longer lose
  lost love lower mention minute minutes miss morning mostly myself near nearly necessary neither
  night nobody nor note notice obtain often okey onto otherwise outside overall particular pass
  perhaps place plan planning point precise precisely prefer pretty previously prior problem problems
  proper properly protect pull purchase quite reach reason refer reflect register registered
  relevant reliable rely remain reply represent respond rest reveal role rough roughly said saw says
  seem seems seen sense setup share shouldnt side simply sit sitting situation slow somehow soon sort
  specifically specify stand started stay stop straight sufficient suppose tech technologies
  technology tells thought tied till tonight took toward towards tried trouble trust turn typical
  unable unsure upon urgent urgently useful usually various versus vs view want wasnt watch week
  whatever wherever whom willing worried worry wouldnt written yourself
  charge charges miners structure structured onchain
  crazy insane transferring
  aint da fam gotcha hru ima kinda lemme lookin ma n omg plss r sup tho til wassup whatcha whts ya

  ad adesso agli alla allora anzi c che chi ci col cui degli dei del dell della delle dello di e ed
  essere fa fare favore fatte fatto gli ha hai i il invece l la le lo nel nella o oggi ora per piacere
  piu posso potresti primo puoi qui quest sapere se si sia sono sta suo sue ti tra tutte un una uno

  ahora algo aqui cuales de el ellos es estan estas estos hace hacer hay hoy las los mas podrias por
  primero puede puedes puedo quisiera saber sobre son su sus tiene todas unos yo
  agora da do esta na o qual

  actuellement au aujourd aux ces cest d dans des elle est faire hui il j les m maintenant ou par peut
  peux plait pour pouvez premier qu quelles quest qui sil sont stp svp te toutes une vous

  aktuell aktuelle aktueller bitte das dem den der die ein eine einen einem fur gerade gibt hat heute
  ist jetzt kann kannst lautet mal mir sind uber vom zum zur
`;
