package dev.doorbuster.inventory.importing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** An xlsx file from pieces of its XML, so that a test can hold exactly what one spreadsheet or another writes. */
public final class Workbook {
    private static final String MAIN = " xmlns=\"http://schemas.openxmlformats.org/spreadsheetml/2006/main\"";
    private static final String RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    private static final String TYPE =
            "<Override PartName=\"/xl/%s.xml\" ContentType=\"application/vnd.openxmlformats-officedocument.spreadsheetml.%s+xml\"/>";

    private final Map<String, String> parts = new LinkedHashMap<>();
    private final StringBuilder types = new StringBuilder(TYPE.formatted("workbook", "sheet.main"));
    private final StringBuilder sheets = new StringBuilder();
    private final StringBuilder relations = new StringBuilder();
    private String calculation = "";

    public static String text(String value) {
        return "<c t=\"inlineStr\"><is><t>" + value + "</t></is></c>";
    }

    public static String number(String value) {
        return "<c><v>" + value + "</v></c>";
    }

    public static String row(int number, String... cells) {
        return "<row r=\"" + number + "\">" + String.join("", cells) + "</row>";
    }

    public Workbook sheet(String name, String state, String... rows) {
        int id = parts.size() + 1;
        sheets.append("<sheet name=\"%s\" state=\"%s\" sheetId=\"%s\" r:id=\"r%3$s\"/>".formatted(name, state, id));
        relations.append("<Relationship Id=\"r%s\" Target=\"worksheets/sheet%1$s.xml\"/>".formatted(id));
        parts.put(
                "xl/worksheets/sheet" + id + ".xml",
                "<worksheet" + MAIN + "><sheetData>" + String.join("", rows) + "</sheetData></worksheet>");
        return this;
    }

    public Workbook sharedStrings(String items) {
        return part("sharedStrings", "<sst" + MAIN + ">" + items + "</sst>");
    }

    /** Makes it the format of cells with {@code s="1"}. */
    public Workbook format(String code) {
        return part("styles", """
                <styleSheet><numFmts><numFmt numFmtId="164" formatCode='%s'/></numFmts>
                <cellXfs><xf numFmtId="0"/><xf numFmtId="164"/></cellXfs></styleSheet>""".formatted(code));
    }

    public Workbook uncalculated() {
        calculation = "<calcPr fullCalcOnLoad=\"1\"/>";
        return this;
    }

    /** Adds a part that the workbook does not refer to. */
    public Workbook extra(String name, String content) {
        parts.put(name, content);
        return this;
    }

    public byte[] bytes() {
        parts.put("[Content_Types].xml", "<Types>" + types + "</Types>");
        parts.put("xl/_rels/workbook.xml.rels", "<Relationships>" + relations + "</Relationships>");
        parts.put(
                "xl/workbook.xml",
                "<workbook%s xmlns:r=\"%s\"><sheets>%s</sheets>%s</workbook>"
                        .formatted(MAIN, RELATIONS, sheets, calculation));
        return zip(parts);
    }

    public static byte[] zip(Map<String, String> parts) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (var part : parts.entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                zip.write(part.getValue().getBytes(UTF_8));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    public Workbook part(String name, String xml) {
        types.append(TYPE.formatted(name, name));
        parts.put("xl/" + name + ".xml", xml);
        return this;
    }
}
