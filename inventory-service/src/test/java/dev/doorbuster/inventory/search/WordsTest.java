package dev.doorbuster.inventory.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordsTest {
    @ParameterizedTest(name = "{1} in {0}: {2}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Blue stoneware mug   | MUG blue       | true
            Blue stoneware mug   | sto            | true
            Blue stoneware mug   | mug, blue      | true
            Blue stoneware mug   | ware           | false
            Blue stoneware mug   | blue plate     | false
            Stoneware ware       | ware           | true
            Crème brûlée         | creme BRULEE   | true
            Creme                | crème          | true
            Große Smørrebrød     | grosse smorre  | true
            İstanbul             | istanbul       | true
            ΚΟΣΜΟΣ               | κόσ            | true
            ＵＳＢ　Ｃable        | usb ｃａ       | true
            Men’s T-shirt        | men's shirt    | true
            Men’s T-shirt        | t-sh           | true
            苹果iPhone15手机壳   | iphone15手机壳 | true
            手机壳 iPhone 15 Pro | iPhone15手机壳 | true
            苹果iPhone15手机壳   | 15 壳          | true
            苹果iPhone14手机壳   | iPhone15手机壳 | false
            Apple 12             | a12            | false
            红色雪纺连衣裙       | 红色连衣裙     | true
            红色雪纺连衣裙       | 纺             | true
            红色雪纺连衣裙       | 蓝色连衣裙     | false
            红色雪纺连衣裙       | 红色的连衣裙   | false
            奶牛玩具             | 牛奶           | false
            𠮷野家の丼           | 𠮷野家         | true
            ｶﾞﾗｽ                 | ガラス         | true
            カラス               | ガラス         | false
            무선마우스           | 마우스         | true
            100% cotton          | 100%           | true
            1000 cotton          | 100%           | false
            Cotton               | %              | false
            Cotton               | c_tton         | false
            Cotton               | ,              | false
            Cotton               | '              | false
            27" screen           | 27"            | true
            Runner👟             | 👟             | true
            Runner👟             | 👞             | false
            """)
    void aTitleMatchesIfItHasAllTheWords(String title, String typed, boolean matches) {
        assertThat(finds(typed, product(title, ""))).isEqualTo(matches);
    }

    @ParameterizedTest
    @CsvSource({
        "air max 42, true",
        "42 WHITE air, true",
        "air max 43, false",
        "AM-0042, true",
        "am-00, true",
        "0042, false",
        "货号 7/a, true",
        "货号 7, true",
        "货号 8, false"
    })
    void optionsCountAsWordsAndASkuMatchesFromItsStart(String typed, boolean matches) {
        assertThat(finds(typed, product("Air Max", "White 42"))).isEqualTo(matches);
    }

    private static boolean finds(String typed, IndexedProduct product) {
        ProductQuery query = new ProductQuery(Map.of("q", typed), false);
        boolean found = !Scan.of(ProductIndex.EMPTY.with(List.of(product)), query)
                .items()
                .isEmpty();
        assertThat(query.words.match(product))
                .as("the same without the signature")
                .isEqualTo(found);
        return found;
    }

    private static IndexedProduct product(String title, String options) {
        return new IndexedProduct(
                1, indexed(title), indexed(options), "am-0042", "货号 7/a", 0, null, List.of(), true, false, false, 0);
    }

    private static String indexed(String text) {
        return SearchText.spaced(SearchText.fold(text));
    }
}
