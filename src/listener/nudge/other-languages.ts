/** The commonest ways to say "still broken", "that did not help" and "it is back". Accents are already removed. */
export const FAILED_FIX_SPACED = {
  spanish: [
    "siguen? (?:sin|igual|ahi|mal|rot[oa]|el mismo|en blanco|(?!funcionando|usando|trabajando|siendo)[a-z]+ndo)",
    "(?:todavia|aun) (?:no (?:funciona|sirve|carga|compila|anda)|falla|da|sale|aparece)",
    "no (?:funciono|sirvio|ayudo|ha funcionado|(?:lo |se )?(?:arreglo|soluciono|resolvio)|cambio nada)|tampoco funciona",
    "mismo (?:error|problema|fallo)|(?:error|problema|fallo) (?:persiste|continua|volvio|ha vuelto)|(?:vuelve|volvio|ha vuelto) a (?:fallar|aparecer|pasar|salir)",
  ],
  portuguese: [
    "ainda (?:nao (?:funciona|carrega|compila|esta funcionando)|da|esta (?:dando|quebrad[oa]|falhando|com)|falha|aparece|acontece)",
    "continuam? (?:igual|quebrad[oa]|errad[oa]|lent[oa]|sem|la|o mesmo|em branco|(?!funcionando|usando)[a-z]+ndo)|voltou a",
    "nao (?:funcionou|resolveu|adiantou|ajudou|deu certo|mudou nada)|mesmo (?:erro|problema)|(?:erro|problema|bug) (?:persiste|voltou|continua)",
  ],
  french: [
    "(?:marche|fonctionne|compile|passe|demarre) toujours pas|(?:plante|echoue|bloque|crashe) (?:toujours|encore)",
    "toujours (?:pas (?:corrige|resolu|bon)|la meme|le meme|pareil|casse|l'erreur|la ,)|meme (?:erreur|probleme|souci)",
    "n'a (?:rien (?:change|donne|resolu|regle)|pas (?:marche|fonctionne|aide|resolu|corrige|suffi))",
    "(?:est|sont|reste|restent) toujours (?:la|faux|fausse|vide|lente?|en)|toujours (?:rien|pas)|malgre (?:ton|votre|le|la|ta)|quand meme",
    "(?:erreur|probleme|bug|bogue) (?:persiste|est (?:revenue?|toujours|encore)|revient)",
  ],
  german: [
    "(?:immer noch|noch immer|weiterhin|nach wie vor) (?:\\S+ ){0,3}?(?:nicht|kaputt|fehler|fehl|ab|auf|da|falsch|leer|rot)",
    "(?:nichts|nix) (?:gebracht|geandert|geholfen)|nicht (?:geholfen|funktioniert|geklappt|behoben)",
    "(?:gleiche|selbe|derselbe|dasselbe)[nrs]? (?:fehler|fehlermeldung|problem)",
    "(?:auch|selbst) (?:mit|nach) .{0,80}?(?:noch|nicht|fehl)|trotzdem .{0,40}?(?:nicht|fehler|fehl|ab)|unverandert|schon wieder",
    "(?:fehler|problem|bug) (?:bleibt|besteht|ist (?:wieder da|zuruck)|tritt wieder)",
  ],
  italian: [
    "ancora non (?:funziona|va)|non (?:funziona|va) ancora|non ha (?:funzionato|risolto)|stesso (?:errore|problema)",
    "continua a (?:fallire|dare|non|crashare)|(?:errore|problema) (?:rimane|e tornato)",
  ],
  russian: [
    "(?:все еще|все равно|по[- ]прежнему|опять|снова) (?:\\S+ ){0,2}?(?:не работает|падает|ошибка|вылетает|зависает)",
    "не (?:помогло|помог|сработало)|та же (?:самая )?(?:ошибка|проблема)|(?:ошибка|проблема) (?:осталась|вернулась)",
  ],
};

/** For scripts in which the rules cannot lean on spaces. */
export const FAILED_FIX_UNSPACED = {
  chinese: [
    "(?:还是|還是|还在|仍然|依然|依旧|照样|仍旧|仍).{0,10}?(?:错|錯|失败|失敗|不|崩|超时|无法|一样|存在|没|闪退|卡|乱码|白屏|慢|空|老样子)",
    "[也都还並并]没(?:有)?(?:用|效果|解决|修好)|没(?:有)?(?:解决|修好|效果)|不管用|没(?:有)?(?:任何)?(?:变化|改善)|又(?:出现|报错|坏|挂|崩|失败|复现)|同样的(?:错误|问题|报错)",
  ],
  japanese: [
    "(?:まだ|相変わらず|依然|やはり|やっぱり).{0,14}?(?:エラー|動かない|動きません|落ち|失敗|ダメ|だめ|発生|表示されない)",
    "直(?:らない|らなかった|りません|って(?:い)?ない|っていません)|(?:解決|改善)(?:しない|しません|しなかった|されません|していません|されていません)",
    "[てで]も.{0,8}?(?:ダメ|だめ|変わ[らり]|同じ)|同じエラー|のままです|変わ(?:らない|らず|りません)|再発し[たてま]|また.{0,6}?(?:エラーが|落ち)|効果(?:が|は)?(?:ない|なかった|ありません)",
  ],
  korean: ["(?:여전히|아직도).{0,14}?(?:안 |오류|에러|실패)|(?:같은|동일한) (?:오류|에러)|해결(?:이 안|되지 않)"],
};
