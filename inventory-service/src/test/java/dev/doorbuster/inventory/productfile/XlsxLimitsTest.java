package dev.doorbuster.inventory.productfile;

import static dev.doorbuster.inventory.importing.Workbook.number;
import static dev.doorbuster.inventory.importing.Workbook.row;
import static dev.doorbuster.inventory.importing.Workbook.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.inventory.importing.Workbook;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each file here is small, but has a shape that makes a reader without limits run out of memory or time. */
class XlsxLimitsTest extends FileReadingTest {
    private static final String HEADER = row(1, text("sku"), text("description"));
    private static final String FIRST_STRING = "<c t=\"s\"><v>0</v></c>";
    private static final String LONG = "x".repeat(500_000);

    @Test
    void aCellMayBeInTheLastColumnButNotBeyondIt() {
        assertThat(read(withCells("<c r=\"XFD2\"><v>1</v></c>").bytes()).ignoredColumns())
                .containsExactly("(column 16384)");

        refused(withCells("<c r=\"XFE2\"/>").bytes(), 2, "16384 columns");
        refused(withCells("<c r=\"ZZZZZZ2\"/>").bytes(), 2, "16384 columns");
        refused(withCells("<c r=\"ZZZZZZZ2\"/>").bytes(), 2, "damaged");
        refused(withCells("<c/>".repeat(16_384)).bytes(), 2, "16384 columns");
    }

    @Test
    void aFarRowIsRefused() {
        tooLarge(withRows(row(Integer.MAX_VALUE, text("A"))).bytes(), "2000000 lines");
    }

    @Test
    void aLongRowIsRefusedHoweverItsTextIsSplit() {
        tooLarge(withCells(text(LONG).repeat(3)).bytes(), "1 MiB");
        tooLarge(withCells(text("<![CDATA[" + "<".repeat(2 << 20) + "]]>")).bytes(), "1 MiB");
        tooLarge(withRows("<!--" + "<".repeat(2 << 20) + "-->").bytes(), "1 MiB");
        String runs = ("<r><t>" + LONG + "</t></r>").repeat(3);
        tooLarge(withCells(FIRST_STRING).sharedStrings("<si>" + runs + "</si>").bytes(), "1 MiB");
    }

    @Test
    void textThatIsStoredOnceCountsEachTimeItIsUsed() {
        String strings = "<si><t> " + LONG + "</t></si>";
        refused(withCells(FIRST_STRING.repeat(10_000)).sharedStrings(strings).bytes(), 2, "million characters");

        String formula = "<c><f t=\"shared\" si=\"0\" ref=\"B2:XFD2\">" + LONG + "</f></c>";
        String copies = "<c><f t=\"shared\" si=\"0\"/></c>".repeat(10_000);
        tooLarge(withCells(formula + copies).bytes(), "1 MiB");

        Workbook repeated = withRows(times(7000, i -> row(i + 2, text("S" + i), FIRST_STRING)));
        tooLarge(
                repeated.sharedStrings("<si><t>" + "x".repeat(10_000) + "</t></si>")
                        .bytes(),
                "67108864 characters");
    }

    @Test
    void aReferenceToASharedStringThatDoesNotExistIsDamage() {
        String far = "<c t=\"s\"><v>2000000000</v></c>";

        refused(withCells(far).sharedStrings("<si><t>x</t></si>").bytes(), 1, "damaged");
        refused(withCells(far.replace("<v>", "<c/><v>")).sharedStrings("").bytes(), 2, "damaged");
    }

    @Test
    void stylesAndSharedFormulasHaveALimit() {
        String styles = "<styleSheet><cellXfs>" + "<xf/>".repeat(600_000) + "</cellXfs></styleSheet>";
        tooLarge(withRows("").part("styles", styles).bytes(), "64 MiB");

        String formulas = times(600, i -> row(i + 2, "<c><f t=\"array\" ref=\"A1\"/></c>".repeat(1000)));
        tooLarge(withRows(formulas).bytes(), "64 MiB");

        Workbook longFormat = withCells("<c s=\"1\"><v>1</v></c>").format("d".repeat(500_000) + "#");
        refused(longFormat.bytes(), 2, "255 characters");
    }

    @Test
    void oneCharacterOutsideLatin1DoublesWhatItsStringCounts() {
        String strings = ("<si><r><t>" + LONG + "</t></r><r><t>é</t></r></si>").repeat(70);
        assertThat(read(withCells(number("1")).sharedStrings(strings).bytes()).rows())
                .hasSize(1);

        tooLarge(withCells(number("1")).sharedStrings(strings.replace('é', '€')).bytes(), "64 MiB");
    }

    @Test
    void xmlThatNoSpreadsheetWritesIsDamage() {
        refused(withCells("<a>".repeat(1000) + "</a>".repeat(1000)).bytes(), 2, "damaged");
        refused(withCells(times(20_000, i -> "<name" + i + "/>")).bytes(), 2, "damaged");
    }

    @Test
    void theNumberOfPartsHasALimitButPicturesDoNotCount() {
        Workbook workbook = withCells(number("1"));
        IntStream.range(0, 1000).forEach(i -> workbook.extra("xl/media/" + i + ".xml", "not XML"));
        assertThat(read(workbook.bytes()).rows()).hasSize(1);

        IntStream.range(0, 1000).forEach(i -> workbook.extra("xl/" + i + ".xml", "<a/>"));
        tooLarge(workbook.bytes(), "1000 sheets");
    }

    private static Workbook withCells(String afterSku) {
        return withRows(row(2, text("A"), afterSku));
    }

    private static Workbook withRows(String belowHeader) {
        return new Workbook().sheet("S", "visible", HEADER, belowHeader);
    }

    private static String times(int count, IntFunction<String> piece) {
        return IntStream.range(0, count).mapToObj(piece).collect(Collectors.joining());
    }
}
