package dev.doorbuster.inventory.search;

import java.text.Normalizer;

/** Brings titles and queries into one spelling, so that they can be compared letter by letter. */
final class SearchText {
    /** The sign ﷺ alone folds to 18 letters, and a cursor must stay short enough for a URL. */
    private static final int MOST_CHARACTERS = 1_000;

    private SearchText() {}

    /** Drops case, accents, width and repeated spaces: " Café  ＸＬ" becomes "cafe xl". */
    static String fold(String text) {
        String apart = Normalizer.normalize(text, Normalizer.Form.NFKD);
        StringBuilder folded = new StringBuilder(apart.length());
        for (int i = 0; i < apart.length(); i++) {
            char next = apart.charAt(i);
            if (next > ' ' && next < 0x7F) {
                folded.append(next >= 'A' && next <= 'Z' ? (char) (next - 'A' + 'a') : next);
            } else if (!Character.isWhitespace(next) && !Character.isISOControl(next)) {
                appendPlain(Character.toLowerCase(Character.toUpperCase(next)), folded);
            } else if (!folded.isEmpty() && folded.charAt(folded.length() - 1) != ' ') {
                folded.append(' ');
            }
        }
        // Korean syllables and Japanese kana were taken apart as well, and are put together again.
        return Normalizer.normalize(folded, Normalizer.Form.NFC).stripTrailing();
    }

    private static void appendPlain(char letter, StringBuilder to) {
        switch (letter) {
            case 'æ' -> to.append("ae");
            case 'œ' -> to.append("oe");
            case 'ß' -> to.append("ss");
            case 'ø' -> to.append('o');
            case 'ł' -> to.append('l');
            case 'đ' -> to.append('d');
            case '‘', '’' -> to.append('\'');
            case '“', '”' -> to.append('"');
            case '‐', '–', '—' -> to.append('-');
            default -> {
                boolean accent = letter >= 0x300 && letter <= 0x36F;
                boolean emojiStyle = letter == 0xFE0E || letter == 0xFE0F;
                if (!accent && !emojiStyle && Character.getType(letter) != Character.FORMAT) {
                    to.append(letter);
                }
            }
        }
    }

    /** Puts a space where letters, digits and Chinese meet: "iphone15手机壳" becomes "iphone 15 手机壳". */
    static String spaced(String folded) {
        StringBuilder spaced = new StringBuilder(folded.length() + 8);
        Kind before = Kind.SIGN;
        for (int i = 0; i < folded.length() && spaced.length() < MOST_CHARACTERS; ) {
            int next = folded.codePointAt(i);
            Kind kind = Kind.of(next);
            if (kind != before && kind != Kind.SIGN && before != Kind.SIGN) {
                spaced.append(' ');
            }
            spaced.appendCodePoint(next);
            before = kind;
            i += Character.charCount(next);
        }
        return spaced.toString();
    }

    enum Kind {
        LETTER,
        DIGIT,
        /** Chinese, Japanese, Korean or Thai, in which a word can start at any character. */
        UNSPACED,
        SIGN;

        static Kind of(int character) {
            if (character >= 'a' && character <= 'z') {
                return LETTER;
            }
            if (Character.isDigit(character)) {
                return DIGIT;
            }
            boolean thai = character >= 0xE01 && character <= 0xE4E;
            if (!thai && !Character.isLetter(character)) {
                return SIGN;
            }
            // All letters from U+3005 on belong to East Asian scripts, apart from a few rare alphabets.
            return thai || character >= 0x3005 ? UNSPACED : LETTER;
        }
    }
}
