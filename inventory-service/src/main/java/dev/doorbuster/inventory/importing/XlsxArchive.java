package dev.doorbuster.inventory.importing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.doorbuster.common.problem.ProblemException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import javax.xml.stream.XMLStreamException;

/**
 * The parts of an xlsx file that an import reads, once they have passed {@link XlsxLimits}. The xlsx library gets a
 * copy with only these parts, so that it never reads a byte that was not checked.
 *
 * @param needsCalculation the program that wrote the file left it to a spreadsheet to calculate the formulas
 */
record XlsxArchive(Path file, List<String> parts, boolean hasStyles, boolean needsCalculation) {
    private static final int PARTS = 1000;
    private static final int SEARCHED_BYTES = 1 << 20;

    private static final Pattern XML_PART = Pattern.compile("(?i).{1,100}\\.(xml|rels)");
    /** These parts hold no cell of a sheet. Some can be large, so they must not count against the limits. */
    private static final Pattern UNUSED_PART =
            Pattern.compile("(?i)^(docProps|customXml|__MACOSX)/|^xl/(calcChain|comments|cellImages"
                    + "|(media|drawings|diagrams|charts|theme|richData|pivot\\w+|externalLinks|worksheets/_rels)/)");

    private static final Pattern NEEDS_CALCULATION = Pattern.compile("fullCalcOnLoad=\"(1|true)\"");

    static XlsxArchive check(Path file, ReadingLimits limits) {
        XlsxLimits xml = new XlsxLimits();
        try (ZipFile zip = new ZipFile(file.toFile(), ISO_8859_1)) {
            String types = start(zip, "[Content_Types].xml");
            if (!types.contains(".main+xml") || !(types.contains("spreadsheetml") || types.contains("ms-excel"))) {
                throw ImportErrors.fatal(
                        1, "This is an archive, or an .ods, .numbers or .xlsb file. Save or export it as xlsx or CSV.");
            }
            List<String> parts = usedParts(zip);
            for (String part : parts) {
                limits.checkTime();
                xml.check(zip.getInputStream(zip.getEntry(part)));
            }
            xml.checkStringReferences();
            return new XlsxArchive(
                    file,
                    parts,
                    types.contains("spreadsheetml.styles+xml"),
                    NEEDS_CALCULATION.matcher(start(zip, "xl/workbook.xml")).find());
        } catch (ImportErrors.FileRefused | ProblemException e) {
            throw e;
        } catch (IOException | XMLStreamException | RuntimeException e) {
            throw XlsxTable.damaged(xml.line());
        }
    }

    void copyTo(Path copy) throws IOException {
        try (ZipFile zip = new ZipFile(file.toFile(), ISO_8859_1);
                ZipOutputStream out = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(copy)))) {
            out.setLevel(Deflater.BEST_SPEED);
            for (String part : parts) {
                out.putNextEntry(new ZipEntry(part));
                zip.getInputStream(zip.getEntry(part)).transferTo(out);
            }
        }
    }

    private static List<String> usedParts(ZipFile zip) {
        List<String> parts = zip.stream()
                .map(ZipEntry::getName)
                .filter(XML_PART.asMatchPredicate()
                        .and(UNUSED_PART.asPredicate().negate()))
                .distinct()
                .limit(PARTS + 1)
                .toList();
        if (parts.size() > PARTS) {
            throw ReadingLimits.tooLarge("An xlsx file may have at most " + PARTS + " sheets and other XML parts.");
        }
        return parts;
    }

    private static String start(ZipFile zip, String name) throws IOException {
        ZipEntry part = zip.getEntry(name);
        if (part == null) {
            return "";
        }
        try (InputStream in = zip.getInputStream(part)) {
            return new String(in.readNBytes(SEARCHED_BYTES), ISO_8859_1);
        }
    }
}
