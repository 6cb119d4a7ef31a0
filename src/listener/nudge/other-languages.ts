/** The commonest ways to say "still broken", "that did not help" and "it is back". Accents are already removed. */
export const FAILED_FIX_SPACED = {
  spanish: [
    "siguen? (?:sin|fallando|igual|dando|saliendo|apareciendo|pasando|ocurriendo|rot[oa]|el mismo|habiendo|lanzando)",
    "(?:todavia|aun) (?:no (?:funciona|sirve|carga|compila|anda)|falla|da|sale|aparece)",
    "no (?:funciono|sirvio|ayudo|ha funcionado|(?:lo |se )?(?:arreglo|soluciono|resolvio)|cambio nada)|tampoco funciona",
    "mismo (?:error|problema|fallo)|(?:error|problema|fallo) (?:persiste|continua|volvio|ha vuelto)|(?:vuelve|volvio|ha vuelto) a (?:fallar|aparecer|pasar|salir)",
  ],
  portuguese: [
    "ainda (?:nao (?:funciona|carrega|compila|esta funcionando)|da|esta (?:dando|quebrad[oa]|falhando|com)|falha|aparece|acontece)",
    "continua (?:dando|falhando|igual|quebrad[oa]|acontecendo|sem|com|o mesmo|aparecendo|travando)",
    "nao (?:funcionou|resolveu|adiantou|ajudou|deu certo|mudou nada)|mesmo (?:erro|problema)|(?:erro|problema|bug) (?:persiste|voltou|continua)",
  ],
  french: [
    "(?:marche|fonctionne|compile|passe|demarre) toujours pas|(?:plante|echoue|bloque|crashe) (?:toujours|encore)",
    "toujours (?:pas (?:corrige|resolu|bon)|la meme|le meme|pareil|casse|l'erreur|la ,)|meme (?:erreur|probleme|souci)",
    "n'a (?:rien (?:change|donne|resolu|regle)|pas (?:marche|fonctionne|aide|resolu|corrige|suffi))",
    "(?:erreur|probleme|bug|bogue) (?:persiste|est (?:revenue?|toujours|encore)|revient)",
  ],
  german: [
    "(?:immer noch|noch immer|weiterhin|nach wie vor) (?:\\S+ ){0,3}?(?:nicht|kaputt|fehler|fehl|ab|auf|da|falsch|leer|rot)",
    "(?:nichts|nix) (?:gebracht|geandert|geholfen)|nicht (?:geholfen|funktioniert|geklappt|behoben)",
    "(?:gleiche|selbe|derselbe|dasselbe)[nrs]? (?:fehler|fehlermeldung|problem)",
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
    "(?:还是|還是|仍然|依然|依旧|照样|仍旧).{0,8}?(?:报错|報錯|出错|失败|失敗|不行|崩溃|超时|不对|不能|无法|一样|存在|没|闪退|卡|错误)",
    "[也都还並并]没(?:有)?(?:用|效果|解决|修好)|没(?:有)?(?:解决|修好|效果)|不管用|又(?:出现|报错|坏|挂|崩|失败|复现)|同样的(?:错误|问题|报错)",
  ],
  japanese: [
    "(?:まだ|相変わらず|依然|やはり|やっぱり).{0,14}?(?:エラー|動かない|動きません|落ち|失敗|ダメ|だめ|発生|表示されない)",
    "直(?:らない|らなかった|りません|って(?:い)?ない|っていません)|(?:解決|改善)(?:しない|しません|しなかった|されません|していません|されていません)",
    "[てで]も.{0,8}?(?:ダメ|だめ|変わ[らり]|同じ)|同じエラー|再発し[たてま]|また.{0,6}?(?:エラーが|落ち)|効果(?:が|は)?(?:ない|なかった|ありません)",
  ],
  korean: ["(?:여전히|아직도).{0,14}?(?:안 |오류|에러|실패)|(?:같은|동일한) (?:오류|에러)|해결(?:이 안|되지 않)"],
};
