package dev.doorbuster.inventory.productfile;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.nio.charset.Charset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EncodingTest extends FileReadingTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            UTF-8          | 运动鞋 👟 Café
            UTF-16         | 运动鞋 👟 Café
            x-UTF-16LE-BOM | 运动鞋 👟 Café
            UTF-16LE       | Café
            UTF-16BE       | 运动鞋
            GB18030        | 运动鞋
            GB18030        | 纯棉T恤（白色）
            GB18030        | iPhone 手机壳 👟
            GB18030        | 咖啡杯 Café 𠮷
            GB18030        | 红茶，绿茶，咖啡
            GB18030        | 马克杯咖啡杯
            GB18030        | 茶杯皮鞋
            UTF-8          | Синяя кружка
            UTF-8          | Kırmızı şișe ưu đãi
            UTF-8          | Café 5 Ω ×2 μm
            UTF-8          | ספל כחול
            UTF-8          | ʧ
            windows-1252   | Müller
            windows-1252   | Größe
            windows-1252   | Men’s “Pro” – 20 m², 5 €™
            windows-1251   | Синяя кружка
            windows-1251   | Вилу Загипе
            Shift_JIS      | 青いマグカップ
            Big5           | 藍色馬克杯
            EUC-KR         | 파란색 머그컵 세트
            x-MacRoman     | Café crème
            windows-1250   | Żółta łyżka
            """)
    void theEncodingIsGuessedOrDeclared(String encoding, String title) {
        assertThat(title(file(title, encoding))).isEqualTo(title);

        charset = encoding;
        assertThat(title(file(title, encoding))).isEqualTo(title);
    }

    /** Tika guesses each of these wrongly. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GB18030      | 茶
            GB18030      | 皮鞋
            GB18030      | 女鞋
            GB18030      | 茅台
            GB18030      | T恤
            GB18030      | T书
            GB18030      | Café crème Müsli
            windows-1252 | Café crème
            windows-1252 | Coração à venda
            windows-1252 | ÉTÉ Œuf l’été
            windows-1252 | ¡Niño!
            windows-1252 | NESCAFÉ® Gold
            """)
    void aFewWordsAreReadRightOnceTheirCharsetIsDeclared(String encoding, String title) {
        charset = encoding;

        assertThat(title(file(title, encoding))).isEqualTo(title);
    }

    @Test
    void theAnswerNamesTheCharsetAndWarnsOfAGuess() {
        byte[] csv = file("Синяя кружка", "windows-1251");
        assertThat(read(csv).readAs()).contains("CSV in windows-1251");
        assertThat(read(csv).warnings()).singleElement().satisfies(warning -> {
            assertThat(warning.line()).isEqualTo(2);
            assertThat(warning.message()).contains("windows-1251", "Синяя кружка");
        });
        assertThat(read(file("Mug", "US-ASCII")).warnings()).isEmpty();
        assertThat(read(file("Café", "UTF-8")).warnings()).isEmpty();

        charset = "windows-1251";
        assertThat(read(csv).warnings()).isEmpty();
    }

    @Test
    void theFirstAccentMayComeLate() {
        String csv = "sku,title\n" + "\n".repeat(200_000) + "A,Müller";

        assertThat(title(csv.getBytes(Charset.forName("windows-1252")))).isEqualTo("Müller");
        assertThat(title(("\uFEFF" + csv).getBytes(UTF_8))).isEqualTo("Müller");
        // Tika has seen only ASCII when it guesses, so UTF-8 without a byte order mark has to be declared.
        assertThat(read(csv.getBytes(UTF_8)).warnings())
                .singleElement()
                .asString()
                .contains("200002", "guessed");
        charset = "utf-8";
        assertThat(title(csv.getBytes(UTF_8))).isEqualTo("Müller");
    }

    @Test
    void aStrayByteInUtf8IsNamedWithItsLine() {
        ByteArrayOutputStream csv = new ByteArrayOutputStream();
        csv.writeBytes("sku,title\r\nA,Crème brûlée\r\n".getBytes(UTF_8));
        csv.writeBytes("B,Café\r\n".getBytes(ISO_8859_1));

        refused(csv.toByteArray(), 3, "not valid UTF-8");
    }

    @Test
    void aByteOrderMarkOutranksTheDeclarationAndAWrongDeclarationIsRefused() {
        charset = "utf-8";
        assertThat(read(file("Café", "x-UTF-16LE-BOM")).rows().get(0).title()).isEqualTo("Café");
        refused(file("Café", "windows-1252"), 2, "not valid UTF-8");

        charset = "klingon";
        refused(file("Mug", "UTF-8"), 1, "klingon");
    }

    @Test
    void halfASurrogatePairIsRefused() {
        charset = "CESU-8";

        refused("sku,title\nA,x\u00ED\u00A0\u0080".getBytes(ISO_8859_1), 2, "not valid Unicode");
    }

    private String title(byte[] csv) {
        return read(csv).rows().get(0).title();
    }

    private static byte[] file(String title, String encoding) {
        return ("sku\ttitle\r\nA\t" + title + "\r\n").getBytes(Charset.forName(encoding));
    }
}
