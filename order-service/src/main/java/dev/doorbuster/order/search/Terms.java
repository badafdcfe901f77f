package dev.doorbuster.order.search;

import com.google.i18n.phonenumbers.NumberParseException;
import com.google.i18n.phonenumbers.PhoneNumberUtil;
import com.google.i18n.phonenumbers.Phonenumber.PhoneNumber;
import dev.doorbuster.common.request.Ids;
import dev.doorbuster.common.shipping.Address;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns an order, or what support has typed, into terms. A search finds the orders that have any of its terms.
 *
 * <p>An order for "Zoë Smith" has the terms ZOE, SMITH and SMITH ZOE. The search "zoe smith" has only the last of them,
 * so it never reads the orders of all the other Smiths. A term is stored as a hash of 64 bits.
 */
final class Terms {
    /** The console's lists show this many characters from the end of an order's id. */
    private static final int SHORT_ID_LENGTH = 12;

    private static final int MOST_WORDS = 12;
    private static final int MOST_COMBINED_WORDS = 4;
    private static final int FEWEST_PHONE_DIGITS = 4;
    private static final String NO_COUNTRY = "ZZ";

    private static final Pattern ACCENTS = Pattern.compile("[\\p{InCombiningDiacriticalMarks}\\p{Cf}]");
    private static final Pattern SPACES = Pattern.compile("[\\s\\p{Z}\\p{Cf}]");
    private static final Pattern BEFORE_AN_ID = Pattern.compile("^#*(\\.\\.\\.)?");
    private static final Pattern APOSTROPHES = Pattern.compile("['’ʼ]");
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[\\s\\p{Z}\\p{Pd},.;/()\"#·・]+");
    private static final Pattern PHONE = Pattern.compile("[\\d\\s\\p{Z}\\p{Pd}+()./#]+");

    /** Unicode does not treat these as a letter with an accent, but people type them that way. */
    private static final Map<String, String> PLAIN_LETTERS = Map.of("Ø", "O", "Ł", "L", "Đ", "D", "Æ", "AE", "Œ", "OE");

    private Terms() {}

    /** @param references the ids and references that the payment provider has given to the order's payments */
    static Set<Long> ofOrder(String id, String buyerId, @Nullable Address address, List<String> references) {
        Set<Long> terms = new HashSet<>();
        terms.add(id(id.substring(Math.max(0, id.length() - SHORT_ID_LENGTH))));
        terms.add(id(buyerId));
        references.forEach(reference -> terms.add(id(reference)));
        // An order from an unreadable claim has no buyer, and a search for "#" must not find it.
        terms.remove(id(""));
        if (address != null) {
            List<String> words = words(address.name());
            terms.addAll(name(words));
            partsOfName(words).forEach(part -> terms.addAll(name(part)));
            if (address.phone() != null) {
                // A phone such as "Tel. 030 1234567" does not look like one in a search, so it is a term as it stands.
                if (address.phone().chars().anyMatch(Character::isLetter)) {
                    terms.add(id(address.phone()));
                }
                terms.addAll(phone(address.phone(), address.country()));
            }
        }
        return terms;
    }

    static Set<Long> ofSearch(String text) {
        Set<Long> terms = new HashSet<>(name(words(text)));
        terms.add(id(text));
        if (PHONE.matcher(fold(text)).matches()) {
            terms.addAll(phone(text, NO_COUNTRY));
        }
        return terms;
    }

    /** The text without spaces, and without the # or the ellipsis that a page puts before an id. */
    static String bare(String text) {
        String plain = Normalizer.normalize(text, Normalizer.Form.NFKC);
        return BEFORE_AN_ID.matcher(SPACES.matcher(plain).replaceAll("")).replaceFirst("");
    }

    private static long id(String text) {
        return hash("id", fold(bare(text)));
    }

    private static List<String> words(String name) {
        return BETWEEN_WORDS
                .splitAsStream(APOSTROPHES.matcher(fold(name)).replaceAll(""))
                .filter(word -> !word.isEmpty())
                .toList();
    }

    /** The order of the words does not matter. A Chinese name is the same with and without spaces. */
    private static Set<Long> name(List<String> words) {
        Set<Long> terms = new HashSet<>();
        if (!words.isEmpty()) {
            terms.add(hash("name", words.stream().sorted().collect(Collectors.joining(" "))));
        }
        String joined = String.join("", words);
        if (joined.codePoints().anyMatch(Character::isIdeographic)) {
            terms.add(hash("name", joined));
        }
        return terms;
    }

    /** Each word by itself, and every combination of the first three words and the last. */
    private static List<List<String>> partsOfName(List<String> words) {
        List<List<String>> parts = new ArrayList<>();
        words.stream().limit(MOST_WORDS).forEach(word -> parts.add(List.of(word)));
        List<String> main = words.size() <= MOST_COMBINED_WORDS
                ? words
                : Stream.concat(words.stream().limit(MOST_COMBINED_WORDS - 1), Stream.of(words.get(words.size() - 1)))
                        .toList();
        IntStream.range(1, 1 << main.size())
                .forEach(chosen -> parts.add(IntStream.range(0, main.size())
                        .filter(word -> (chosen >> word & 1) == 1)
                        .mapToObj(main::get)
                        .toList()));
        return parts;
    }

    /** The digits as they are written and, where the country is known, with and without its calling code. */
    private static Set<Long> phone(String text, String country) {
        String digits = PhoneNumberUtil.normalizeDigitsOnly(text);
        List<String> forms = new ArrayList<>(List.of(digits.replaceFirst("^0+", "")));
        try {
            PhoneNumber number = PhoneNumberUtil.getInstance()
                    .parse(
                            digits.startsWith("00") ? "+" + digits.substring(2) : text,
                            fold(country).strip());
            forms.add("" + number.getNationalNumber());
            forms.add("" + number.getCountryCode() + number.getNationalNumber());
        } catch (NumberParseException countryUnknown) {
            // The digits as they are written still find the order.
        }
        return forms.stream()
                .filter(form -> form.length() >= FEWEST_PHONE_DIGITS)
                .map(form -> hash("phone", form))
                .collect(Collectors.toSet());
    }

    /** In capitals and without accents. */
    private static String fold(String text) {
        String folded = ACCENTS.matcher(Normalizer.normalize(text, Normalizer.Form.NFKD))
                .replaceAll("")
                .toUpperCase(Locale.ROOT);
        for (var letter : PLAIN_LETTERS.entrySet()) {
            folded = folded.replace(letter.getKey(), letter.getValue());
        }
        return folded;
    }

    private static long hash(String kind, String text) {
        return HexFormat.fromHexDigitsToLong(Ids.hash(kind, text), 0, 2 * Long.BYTES);
    }
}
