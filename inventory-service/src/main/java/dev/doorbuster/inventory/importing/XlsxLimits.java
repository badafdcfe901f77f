package dev.doorbuster.inventory.importing;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.Set;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.dhatim.fastexcel.reader.CellAddress;
import org.jspecify.annotations.Nullable;

/**
 * Goes through the XML of one xlsx file, and refuses it if the xlsx library would need too much memory to read it.
 *
 * <p>The library has no limits of its own. For example, one cell in column ZZZZZZ makes it build a list of 321 million
 * cells. It holds one row at a time, but keeps shared strings, styles and shared formulas until the file is closed.
 */
final class XlsxLimits {
    private static final int MIB = 1 << 20;
    private static final int UNPACKED_MIB = 256;
    /** The limit on what the library keeps. A text counts as {@link #keepText} says, and an element as below. */
    private static final int KEPT_MIB = 64;

    private static final int SHARED_STRING_BYTES = 32;
    private static final int ELEMENT_BYTES = 128;
    /** The XML parser keeps every open element, and every different name that it meets. */
    private static final int DEPTH = 64;

    private static final int NAME_CHARACTERS = 50_000;

    private final Set<String> names = new HashSet<>();
    private long nameCharacters;
    private long unpackedBytes;
    private long keptBytes;
    private int sharedStrings;
    private int highestStringReference = -1;
    private int longestSharedFormula;

    private int depth;
    /** An item is a row or a shared string. The library reads each item whole. Outside of one, this depth is 0. */
    private int itemDepth;

    private long itemBytes;
    private int itemCharactersCountedOnce;
    private boolean itemIsLatin1 = true;
    private boolean inRow;
    private boolean inSharedStringCell;
    private int line;
    private int column;

    /** The row that the check has reached, for an error message. */
    int line() {
        return Math.max(1, line);
    }

    /** Checks one part of the archive, and closes its stream. */
    void check(InputStream part) throws IOException, XMLStreamException {
        // The library reads with this parser too, so both see the same elements.
        XMLInputFactory parsers = new InputFactoryImpl();
        parsers.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        line = 0;
        try (InputStream counted = new CountingStream(part)) {
            for (XMLStreamReader xml = parsers.createXMLStreamReader(counted); xml.hasNext(); ) {
                switch (xml.next()) {
                    case XMLStreamConstants.START_ELEMENT -> startElement(xml);
                    case XMLStreamConstants.CHARACTERS, XMLStreamConstants.CDATA ->
                        keepText(inRow ? "" : xml.getText());
                    case XMLStreamConstants.PROCESSING_INSTRUCTION -> countName(null, xml.getPITarget());
                    default -> {}
                }
                // This is not a case above, because startElement may have read on to the element's end.
                if (xml.isEndElement() && depth-- == itemDepth) {
                    itemDepth = 0;
                    inRow = false;
                }
                if (itemDepth == 0) {
                    itemBytes = 0;
                    itemCharactersCountedOnce = 0;
                    itemIsLatin1 = true;
                }
            }
        }
    }

    /** Call this after the last part. The library would fill a list with empty strings up to a reference too high. */
    void checkStringReferences() {
        line = 0;
        require(highestStringReference < sharedStrings);
    }

    private void startElement(XMLStreamReader xml) throws XMLStreamException {
        require(++depth <= DEPTH);
        countNames(xml);
        String name = xml.getLocalName();
        if (itemDepth == 0 && (name.equals("row") || name.equals("si"))) {
            itemDepth = depth;
            inRow = name.equals("row");
        }
        switch (name) {
            case "row" -> startRow(xml.getAttributeValue(null, "r"));
            case "c" -> startCell(xml.getAttributeValue(null, "r"), xml.getAttributeValue(null, "t"));
            case "v" -> readValue(xml);
            case "f" -> readFormula(xml);
            case "si" -> {
                // A row cannot hold a shared string. Its text would not be counted there.
                require(!inRow);
                sharedStrings++;
                keep(SHARED_STRING_BYTES);
            }
            case "xf", "numFmt", "sheet", "Relationship" -> {
                keep(ELEMENT_BYTES);
                for (int i = 0; i < xml.getAttributeCount(); i++) {
                    keepText(xml.getAttributeValue(i));
                }
            }
            default -> {}
        }
    }

    private void startRow(@Nullable String number) {
        line = number == null ? line + 1 : Integer.parseInt(number);
        column = 0;
    }

    /** A cell that states no address follows the cell before it. */
    private void startCell(@Nullable String address, @Nullable String type) {
        require(itemDepth == 0 || depth == itemDepth + 1);
        column = address == null ? column + 1 : new CellAddress(address).getColumn() + 1;
        require(column > 0);
        ReadingLimits.checkColumns(line(), column);
        inSharedStringCell = "s".equals(type);
    }

    private void readValue(XMLStreamReader xml) throws XMLStreamException {
        String value = readText(xml);
        if (inSharedStringCell && !value.isEmpty()) {
            highestStringReference = Math.max(highestStringReference, Integer.parseInt(value));
        }
    }

    /** The library keeps a formula that covers a range, and makes a copy of it for each cell that shares it. */
    private void readFormula(XMLStreamReader xml) throws XMLStreamException {
        boolean coversRange = xml.getAttributeValue(null, "ref") != null;
        boolean shared = "shared".equals(xml.getAttributeValue(null, "t"));
        String formula = readText(xml);
        if (coversRange) {
            keep(ELEMENT_BYTES);
            keepText(formula);
            longestSharedFormula = Math.max(longestSharedFormula, formula.length());
        } else if (shared) {
            addToItem(longestSharedFormula);
        }
    }

    private String readText(XMLStreamReader xml) throws XMLStreamException {
        String text = xml.getElementText();
        keepText(inRow ? "" : text);
        return text;
    }

    private void countNames(XMLStreamReader xml) {
        countName(xml.getPrefix(), xml.getLocalName());
        for (int i = 0; i < xml.getAttributeCount(); i++) {
            countName(xml.getAttributePrefix(i), xml.getAttributeLocalName(i));
        }
        for (int i = 0; i < xml.getNamespaceCount(); i++) {
            countName(xml.getNamespacePrefix(i), xml.getNamespaceURI(i));
        }
    }

    private void countName(@Nullable String prefix, String localName) {
        String name = prefix == null || prefix.isEmpty() ? localName : prefix + ":" + localName;
        if (names.add(name)) {
            nameCharacters += name.length();
            require(nameCharacters <= NAME_CHARACTERS);
        }
    }

    /** Java needs a byte for each character, but two for every character of a string that has one outside Latin-1. */
    private void keepText(String piece) {
        keep(piece.length());
        itemCharactersCountedOnce += piece.length();
        itemIsLatin1 &= piece.isEmpty() || piece.chars().allMatch(c -> c <= 0xFF);
        if (!itemIsLatin1) {
            keep(itemCharactersCountedOnce);
            itemCharactersCountedOnce = 0;
        }
    }

    private void keep(int bytes) {
        keptBytes += bytes;
        limit(keptBytes, KEPT_MIB, "of shared strings, styles and shared formulas");
    }

    private void addToItem(int bytes) {
        itemBytes += bytes;
        limit(itemBytes, 1, "in one row or one shared string");
    }

    private static void limit(long bytes, int mostMib, String what) {
        if (bytes > (long) mostMib * MIB) {
            throw ReadingLimits.tooLarge("An xlsx file may have at most %s MiB %s.".formatted(mostMib, what));
        }
    }

    /** XML that no spreadsheet would write is reported as a damaged file. */
    private void require(boolean plausible) {
        if (!plausible) {
            throw XlsxTable.damaged(line());
        }
    }

    /** Counts the bytes as the parser takes them, because the sizes that an archive states need not be true. */
    private final class CountingStream extends FilterInputStream {
        CountingStream(InputStream part) {
            super(part);
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            int read = super.read(buffer, offset, length);
            unpackedBytes += Math.max(0, read);
            limit(unpackedBytes, UNPACKED_MIB, "of XML when it is unpacked");
            addToItem(Math.max(0, read));
            return read;
        }
    }
}
