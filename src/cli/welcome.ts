/** The first text of the user's own welcome document. Each thing that it says to try works with the listener alone. */
export const WELCOME_TEXT: string = `# Think out loud

This is your own Markdown file. It saves as you type, so change anything.

Press **Start** and talk, or type in the Duck's box. The Duck mostly listens. It files what you decide, wonder and plan in a Brainstorm section at the end, and changes nothing else until you press **Apply**.

## A plan to practise on

We are opening a lemonade stand by the pond on Saturday. The cups are cheap, the lemons come from the market, and the price is still a guess.

If it rains, we move under the bandstand and sell hot chocolate.

## Things to say

1. "We decided to open at ten." A note lands under Decisions.
2. "What if we sold cookies too?" That one is an idea.
3. "Scratch that." The last note goes.
4. "What does the document say about the bandstand?" The Duck points at it.
5. "Replace the word guess with mystery." It is in the plan and in this line, so the Duck asks which you mean. Pick one, then press **Apply**.

Press **End** for a recap. To work on a file or folder of your own, give its path to the command that opened this page.
`;
