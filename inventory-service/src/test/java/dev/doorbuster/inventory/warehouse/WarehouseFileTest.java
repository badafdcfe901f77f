package dev.doorbuster.inventory.warehouse;

import static dev.doorbuster.inventory.importing.Workbook.number;
import static dev.doorbuster.inventory.importing.Workbook.row;
import static dev.doorbuster.inventory.importing.Workbook.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.doorbuster.inventory.importing.ImportErrors.LineMessage;
import dev.doorbuster.inventory.importing.Workbook;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WarehouseFileTest {
    private static final String HEADER = "order;carrier;tracking\n";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,carrier,trackingNumber\na1,DHL,N1",
                "Tracking No.;Order number;Weight;Courier\nN1;#A1;2,5;DHL",
                "ID\tOrder #\tCarrier (required)\tAWB\n77\ta1\tDHL\tN1",
                "订单编号,物流公司,运单号 Tracking No.\na1,DHL,N1"
            })
    void columnsAreFoundByTheNamesThatWarehousesUse(String csv) throws IOException {
        assertThat(read(csv).parcels()).containsExactly(new Parcel(2, "a1", "DHL", "N1", ""));
    }

    @Test
    void aHeaderThatLacksAColumnOrHasItTwiceIsRefused() {
        assertThatThrownBy(() -> read("order,carrier\na1,DHL")).hasMessageContaining("Tracking number");
        assertThatThrownBy(() -> read("order,waybill,tracking\na1,N1,N2"))
                .hasMessageContaining("\"waybill\" and \"tracking\" both give trackingNumber");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "00340434161094042557|00340434161094042557",
                "'0012|0012",
                "=\"0012\"|0012",
                "'9400100000000000000000|9400100000000000000000",
                "99.00.123456.12345678|99.00.123456.12345678",
                "12E345|12E345",
                "-|``",
                "N/A|``",
                "0|``"
            })
    void aTrackingNumberKeepsEveryCharacterAndAPlaceholderIsNone(String cell, String expected) throws IOException {
        assertThat(read(HEADER + "a1;DHL;" + cell).parcels())
                .map(Parcel::trackingNumber)
                .containsExactly(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1.23457E+21",
                "1,23457E+21",
                "'1E+21",
                "1.23457E21",
                "9400111899223190000000",
                "123456789012.0",
                "123,456,789,012"
            })
    void aNumberThatASpreadsheetHasRewrittenIsAnError(String cell) throws IOException {
        isRefusedAt(2, "format the column as text", read(HEADER + "a1;DHL;" + cell));
    }

    @Test
    void aWorksheetsNumberIsTakenOnlyIfItHasAllItsDigits() throws IOException {
        WarehouseFile file = read(new Workbook()
                .sheet(
                        "Parcels",
                        "visible",
                        row(1, text("Order"), text("Tracking")),
                        row(2, text("a1"), number("773456789012")),
                        row(3, text("a2"), number("9.40011189922319E+21")),
                        row(4, text("a3"), text("9400100000000000000000")))
                .bytes());

        assertThat(file.parcels())
                .map(Parcel::trackingNumber)
                .containsExactly("773456789012", "9400100000000000000000");
        assertThat(file.errors().listed()).map(LineMessage::line).containsExactly(3);
    }

    @Test
    void anOrdersRowsCompleteEachOtherButMayNotDisagree() throws IOException {
        assertThat(read(HEADER + "a1;;\na1;;N1\na1;DHL;N1\na1;;").parcels())
                .containsExactly(new Parcel(3, "a1", "DHL", "N1", ""));
        isRefusedAt(3, "gives \"N2\" and line 2 gives \"N1\"", read(HEADER + "a1;DHL;N1\na1;DHL;N2"));
        isRefusedAt(3, "one carrier", read(HEADER + "a1;DHL;N1\na1;UPS;N1"));
    }

    @Test
    void aRowWithoutItsOrderOrWithShiftedCellsIsAnError() throws IOException {
        isRefusedAt(2, "order's number is missing", read(HEADER + ";DHL;N1"));
        isRefusedAt(2, "4 cells", read(HEADER + "a1;DHL; Express;N1"));
    }

    private static void isRefusedAt(int line, String cause, WarehouseFile file) {
        assertThat(file.parcels()).isEmpty();
        assertThat(file.errors().listed()).singleElement().satisfies(error -> {
            assertThat(error.line()).isEqualTo(line);
            assertThat(error.message()).contains(cause);
        });
    }

    private WarehouseFile read(String csv) throws IOException {
        return read(csv.getBytes(UTF_8));
    }

    private WarehouseFile read(byte[] bytes) throws IOException {
        return WarehouseFile.read(Files.write(folder.resolve("upload"), bytes), "utf-8", null);
    }
}
