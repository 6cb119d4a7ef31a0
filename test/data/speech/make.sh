#!/bin/sh
# Makes the WAV files in this folder. Needs Debian's festival, festvox-us-slt-hts and sox.
set -eu
cd "$(dirname "$0")"
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

# say FILE SECONDS_BEFORE SECONDS_AFTER WORDS
say() {
  echo "$4" | text2wave -eval '(voice_cmu_us_slt_arctic_hts)' -o "$work/raw.wav"
  sox -R "$work/raw.wav" -r 16000 -c 1 -b 16 "$1" gain -3 pad "$2" "$3"
}

say decision.wav 1.2 1.2 "We decided to drop the mobile app."
say replace.wav 1.2 1.2 "Replace the word cheap with affordable."
sox decision.wav replace.wav decision-then-replace.wav

# One sentence with a breath in it.
say "$work/first.wav" 0.5 0.3 "I need to call"
say "$work/second.wav" 0 0.5 "the customer on Friday."
sox "$work/first.wav" "$work/second.wav" breath.wav
