import { gap, says, withoutMatches } from "./matching.ts";
import type { Sentence } from "./spelling.ts";

/** The commonest ways to say "still broken", "that did not help" and "it is back". Accents are already removed. */
const SPACED = {
  spanish: [
    "(?:siguen?|sigo|seguimos) (?:sin|igual|ahi|mal|rot[oa]|el mismo|en|vaci[oa]|lent[oa]|(?!funcionando|usando|trabajando|pensando|esperando)[a-z]+ndo(?:se)?)",
    "(?:todavia|aun) (?:no (?:funciona|sirve|carga|compila|anda)|falla|da|sale|aparece)|pero (?:todavia|aun|siguen?)|aun asi|sin exito",
    "no (?:funciono|sirvio|ayudo|ha (?:funcionado|servido|cambiado nada)|(?:lo |se )?(?:arreglo|soluciono|resolvio)|cambio nada)|tampoco funciona|a pesar del?|(?:no|ni [a-z]+) se (?:va|quita|arregla|soluciona)",
    `(?:pasa|ocurre|sale) ${gap(1)}lo mismo|mismo (?:error|problema|fallo)|(?:error|problema|fallo|bug) ${gap(5)}(?:persiste|continua|sigue|volvio|ha vuelto)|(?:vuelve|volvio|ha vuelto) a (?:fallar|aparecer|pasar|salir|romperse)`,
  ],
  portuguese: [
    "ainda (?:nao (?:funciona|carrega|compila|abre|esta funcionando)|da|esta (?:dando|quebrad[oa]|falhando|com|la)|falha|trava|aparece|acontece)|mas (?:ainda|continua)|sem sucesso|mesmo (?:assim|depois|apos)",
    "(?:continuam?|seguem?) (?:igual|[a-z]+ad[oa]s?|lent[oa]|sem|la|o mesmo|em branco|(?!funcionando|usando)[a-z]+ndo)|voltou a (?!funcionar)[a-z]+",
    `nao (?:funcionou|resolveu|adiantou|ajudou|corrigiu|deu certo|mudou nada)|mesmo (?:erro|problema)|(?:erro|problema|bug) ${gap(5)}(?<!nao )(?:persiste|voltou|continua)`,
  ],
  french: [
    "(?:plante|echoue|bloque|crashe) (?:toujours|encore|a nouveau)|toujours (?:pas|rien|la meme|le meme|pareil|casse|l'erreur)|meme (?:erreur|probleme|souci)",
    "n'a (?:rien (?:change|donne|resolu|regle|arrange)|pas (?:marche|fonctionne|aide|resolu|corrige|suffi|regle|tenu))|ne change rien",
    "(?:est|sont|reste|restent) toujours (?:la|faux|fausse|vide|lente?|en|presente?|aussi)|malgre (?:ton|votre|le|la|ta|tes)|quand meme|sans succes",
    `(?:l'erreur|erreur|probleme|bug|bogue) ${gap(6)}(?:persiste|est (?:revenue?|toujours|encore|de retour)|revient)`,
  ],
  german: [
    `(?:immer noch|noch immer|weiterhin|nach wie vor|trotzdem) ${gap(4)}(?:nicht|keine?|kaputt|fehler[a-z]*|fehl|ab|auf|da|falsch|leer|rot|langsam)`,
    "(?:nichts|nix) (?:gebracht|geandert|geholfen)|nicht (?:geholfen|funktioniert|geklappt|behoben|gelost)|(?:hilft|bringt) (?:auch )?nichts?",
    "(?:gleiche|selbe|derselbe|dieselbe|denselben|dasselbe)[nrs]? (?:fehler|fehlermeldung|problem)|trotz (?:des|der|deine[a-z]*)",
    `(?:auch|selbst) (?:mit|nach) ${gap(9)}(?:noch|nicht|fehl|ab|auf|falsch|leer)|schon wieder|ohne erfolg|(?:fehler|problem|bug) ${gap(6)}(?:bleibt|besteht|wieder (?:da|auf)|zuruck)`,
  ],
  italian: [
    "ancora non (?:funziona|va)|non (?:funziona|va) ancora|non ha (?:funzionato|risolto)|stesso (?:errore|problema)",
    "continua a (?:fallire|dare|non|crashare)|(?:l'errore|errore|problema) (?:rimane|e tornato)",
  ],
  russian: [
    `(?:все еще|все равно|по[- ]прежнему|опять|снова) ${gap(2)}(?:не работает|падает|ошибка|вылетает|зависает)`,
    "не (?:помогло|помог|сработало)|та же (?:самая )?(?:ошибка|проблема)|(?:ошибка|проблема) (?:осталась|вернулась)",
  ],
};
const SPACED_CONDITION = ["(?:si|wenn|falls|caso|cuando|quando|если|(?<=, )se (?:o|a|ainda|nao)) [^,]*[^ ,]"];

/** For scripts in which the rules cannot lean on spaces. */
const UNSPACED = {
  chinese: [
    "(?:还是|還是|还在|还有|仍然|依然|依旧|照样|仍旧|仍).{0,10}?(?:错|錯|失败|失敗|不|崩|超时|无法|一样|存在|没|闪退|卡|乱码|白屏|慢|空|老样子)",
    "没(?:有)?(?:用(?![过到])|解决|修好|效果|起作用|生效)|不管用|(?:改|方法|方案|办法|试).{0,4}?不行|不起作用|没(?:有)?(?:任何)?(?:变化|改善)|又(?:出现|报错|坏|挂|崩|失败|复现|回来|不行)|同样的(?:错误|问题|报错)|问题(?:还在|依旧)",
  ],
  japanese: [
    "(?:が|けど|のに)、?(?:まだ|相変わらず|依然)",
    "(?:まだ|相変わらず|依然|やはり|やっぱり).{0,14}?(?:エラー|動かない|動きません|落ち|失敗|ダメ|だめ|発生|されない|されません|できません|まま)",
    "直(?:らない|らなかった|りません|って(?:い)?ない|っていません)|(?:解決|改善|解消)(?:しない|しません|しなかった|されません|していません|されていません)",
    "[てで]も.{0,8}?(?:ダメ|だめ|変わ[らり]|同じ)|同じエラー|のままです|変わ(?:らない|らず|りません)|再発し[たてま]|また.{0,6}?(?:エラーが|落ち)|効果(?:が|は)?(?:ない|なかった|ありません)",
  ],
  korean: ["(?:여전히|아직도).{0,14}?(?:안 |오류|에러|실패)|(?:같은|동일한) (?:오류|에러)|해결(?:이 안|되지 않)"],
};
const UNSPACED_CONDITION = /(?:如果|假如|要是|万一|もし)[^，、。,\n]*|[^，、。\n]{0,40}(?:場合|的话)/g;

export function saysSoInAnotherLanguage(text: string, sentences: readonly Sentence[]): boolean {
  const words = sentences.map((sentence) => sentence.words).join("");
  return (
    says(Object.values(SPACED).flat(), withoutMatches(SPACED_CONDITION, words, ",")) ||
    (/[\u3000-\uD7FF]/.test(text) &&
      new RegExp(Object.values(UNSPACED).flat().join("|")).test(text.replace(UNSPACED_CONDITION, "")))
  );
}
