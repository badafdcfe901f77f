package dev.doorbuster.seckill.rules;

import com.google.i18n.phonenumbers.NumberParseException;
import com.google.i18n.phonenumbers.PhoneNumberUtil;
import com.google.i18n.phonenumbers.Phonenumber.PhoneNumber;
import java.text.Normalizer;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives all spellings of a phone number one form, so that "+1 (415) 555-2671" and "4155552671" are one household. */
public final class PhoneNumbers {
    /** The library's name for no country. Only numbers with a country code can then be read. */
    private static final String NO_COUNTRY = "ZZ";

    private static final int FEWEST_DIGITS = 7;
    private static final int MOST_DIGITS = 15;

    private static final PhoneNumberUtil LIBRARY = PhoneNumberUtil.getInstance();
    private static final Pattern INVISIBLE = Pattern.compile("\\p{Cf}");

    /**
     * The library would also find a number in an e-mail address or a card's fingerprint, and would read letters as
     * keys. So it gets only digits with punctuation, and no IP address.
     */
    private static final Pattern SPELLING = Pattern.compile(
            "(?!\\d{1,3}(?:\\.\\d{1,3}){3}$)(?:tel: ?)?\\(?(?<plus>\\+)?"
                    + "(?<number>[\\p{Nd}\\p{Pd}\\s()./\\u2212\\u30FC]{4,40})"
                    + "(?:(?:;ext=|ext\\.?|x) ?(?<extension>\\d{1,10}))?",
            Pattern.CASE_INSENSITIVE);

    private PhoneNumbers() {}

    public static boolean knows(String country) {
        return LIBRARY.getSupportedRegions().contains(country);
    }

    /** The code of a national currency starts with that of its country, as in GBP. The euro has no country. */
    public static String countryOf(String currency) {
        String country = currency.substring(0, 2);
        return knows(country) ? country : NO_COUNTRY;
    }

    /** Returns a phone number as in "+14155552671", and any other value as it is. */
    static String inOneForm(String value, String country) {
        String plain = Normalizer.normalize(INVISIBLE.matcher(value).replaceAll(""), Normalizer.Form.NFKC);
        Matcher spelling = SPELLING.matcher(plain);
        if (!spelling.matches()) {
            return value;
        }
        String digits = PhoneNumberUtil.normalizeDigitsOnly(spelling.group("number"));
        String extension = spelling.group("extension");
        return read(digits, spelling.group("plus") != null, country)
                .map(number -> extension == null ? number : number + ";ext=" + extension)
                .orElse(value);
    }

    /** Takes the most certain reading of the digits. Empty if they are too few or too many for a phone number. */
    private static Optional<String> read(String digits, boolean hasPlus, String country) {
        boolean hasZeros = digits.startsWith("00");
        String bare = digits.substring(hasZeros ? 2 : 0);
        Optional<PhoneNumber> national = hasPlus ? Optional.empty() : parse(digits, country);
        // After + or 00 the right length is enough. Other digits start with a country code only if the library's lists
        // have that number.
        Optional<PhoneNumber> international = parse("+" + bare, country)
                .filter(number ->
                        (hasPlus || hasZeros) ? LIBRARY.isPossibleNumber(number) : LIBRARY.isValidNumber(number));
        Optional<PhoneNumber> known = national.filter(LIBRARY::isValidNumber).or(() -> international);
        if (known.isPresent() || bare.length() < FEWEST_DIGITS || bare.length() > MOST_DIGITS) {
            return known.map(PhoneNumbers::format);
        }
        // The number may be newer than those lists, or of a country that we were not told. Its punctuation still does
        // not count.
        return Optional.of(national.filter(PhoneNumbers::hasFullLength)
                .map(PhoneNumbers::format)
                .orElse("+" + bare));
    }

    private static boolean hasFullLength(PhoneNumber number) {
        return LIBRARY.isPossibleNumberWithReason(number) == PhoneNumberUtil.ValidationResult.IS_POSSIBLE;
    }

    private static String format(PhoneNumber number) {
        return LIBRARY.format(number, PhoneNumberUtil.PhoneNumberFormat.E164);
    }

    private static Optional<PhoneNumber> parse(String text, String country) {
        try {
            return Optional.of(LIBRARY.parse(text, country));
        } catch (NumberParseException notANumber) {
            return Optional.empty();
        }
    }
}
