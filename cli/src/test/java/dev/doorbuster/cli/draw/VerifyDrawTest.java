package dev.doorbuster.cli.draw;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.doorbuster.cli.host.Failure;
import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

class VerifyDrawTest {
    /** Computed with Python's hashlib, so it shares nothing with the verifier. */
    private static final String HONEST = """
            {"seedHash": "19b25856e1c150ca834cffc8b59b23adbd0ec0389e58eb22b3b64768098d002b",
             "drawAt": "2030-01-01T00:00:00Z",
             "beaconSource": "a lottery",
             "entries": 8,
             "listHash": "4bd31ee30330f084b3f198635fde638ce0b0473d0d4d83a13fbdf5f5ab14719b",
             "seed": "seed",
             "beacon": "Zürich 42",
             "tickets": ["t7", "t5", "t4", "t3", "t8", "t2", "t1", "t6"],
             "winners": ["t7", "t5"]}""";

    private final ObjectNode draw = JsonMapper.shared().readTree(HONEST).asObject();
    private final ArrayNode tickets = draw.withArrayProperty("tickets");
    private final ArrayNode winners = draw.withArrayProperty("winners");

    @Test
    void anHonestDrawAgreesWithWhatABuyerNoted() {
        Verdict verdict =
                Verifier.check(read(HONEST), draw.get("seedHash").asString().toUpperCase(Locale.ROOT), ticket(1));

        assertThat(verdict.faults()).isEmpty();
        assertThat(verdict.facts())
                .contains("The 2 winners are the first in rank.", "Your ticket has rank 2, and has won.");
    }

    @ParameterizedTest
    @CsvSource({
        "seed, other, not the one that was committed to",
        "seedHash, other, not the one that was committed to",
        "seed, '', not been drawn yet",
        "listHash, other, differs from listHash",
        "beacon, other, The order is wrong",
        "beacon, '', made without its value",
        "beaconSource, '', names no beaconSource",
        "entries, 9, The list has 8 tickets"
    })
    void aChangedFieldIsNamed(String field, String value, String fault) {
        draw.put(field, value);
        assertFault(fault);
    }

    @Test
    void aQueuesShuffleIsCheckedAgainstWhatItsBuyersAreShown() {
        draw.put("mode", "QUEUE");
        Published queue = read(draw.toString());
        String prefix = "seed:" + draw.get("listHash").asString() + ":Zürich 42:";

        Verdict verdict = Verifier.check(queue, null, ticket(2), prefix);

        assertThat(verdict.faults()).isEmpty();
        assertThat(verdict.facts())
                .contains(
                        "All 8 tickets from before the start are in the order of their ranks.",
                        "Your ticket has rank 3, and has not had its turn so far.");
        assertThat(Verifier.check(queue, null, "late", "other:").faults())
                .hasSize(2)
                .anyMatch(fault -> fault.contains("another shuffle"))
                .anyMatch(fault -> fault.contains("joined or went to the back after the start"));
    }

    @Test
    void aDrawWithoutItsListIsNotVerified() {
        draw.remove("tickets");
        assertFault("has no tickets");
    }

    @Test
    void aTicketCannotBeListedTwice() {
        tickets.insert(3, ticket(3));
        assertFault("is in the list twice");
    }

    @Test
    void aTicketCannotBeDropped() {
        tickets.remove(7);
        assertFault("differs from listHash");
    }

    @Test
    void twoTicketsCannotChangePlaces() {
        tickets.add(tickets.remove(6));
        assertFault("in place 8 ranks before");
    }

    @Test
    void aWinnerMustBeATicket() {
        winners.add("friend");
        assertFault("Winner friend is no ticket");
    }

    @Test
    void aTicketCannotWinTwice() {
        winners.add(ticket(0));
        assertFault("has won twice");
    }

    @Test
    void ticketsThatWerePassedOverAreCountedButNoFault() {
        winners.insert(0, ticket(5));

        assertThat(check().faults()).isEmpty();
        assertThat(check().passedOver()).isEqualTo(3);
    }

    @Test
    void whatABuyerNotedMustBeThere() {
        assertThat(Verifier.check(read(HONEST), "0".repeat(64), "mine").faults())
                .satisfiesExactly(
                        fault -> assertThat(fault).contains("not the one that you noted"),
                        fault -> assertThat(fault).contains("\"mine\" is missing"));
    }

    @Test
    void inAPlainDocumentTheOrderGivesAChangedListAway() {
        draw.retain("seedHash", "seed", "beacon", "tickets");
        assertThat(check().faults()).isEmpty();

        tickets.remove(7);
        assertFault("The order is wrong");
    }

    @Test
    void aDocumentCannotSteerTheTerminal() {
        draw.put("beaconSource", "\u001b[2J\n");
        assertThat(check().facts()).anyMatch(fact -> fact.contains("\"?[2J?\""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            []                                  | no JSON object
            {}                                  | has no seedHash
            {"seedHash":"a"} {}                 | more follows
            {"seedHash":"a","seedHash":"b"}     | Duplicate
            {"seedHash":["a"]}                  | no single value
            {"seedHash":"a","tickets":"b"}      | tickets is no list
            {"seedHash":"a","tickets":["b",1]}  | item 2 of tickets
            {"seedHash":"a","tickets":["b\\nc"]} | item 1 of tickets
            {"seedHash":"a","tickets":["b"      | end-of-input
            """)
    void aMalformedDocumentIsRefused(String document, String message) {
        assertThatThrownBy(() -> read(document)).isInstanceOf(Failure.class).hasMessageContaining(message);
    }

    @Test
    void theCommandExitsZeroOnlyIfAllAgrees(@TempDir Path folder) throws Exception {
        String file = Files.writeString(folder.resolve("draw.json"), HONEST).toString();

        assertThat(command("--file", file, "--ticket", ticket(7)).call()).isZero();
        assertThat(command("--file", file, "--ticket", "mine").call()).isOne();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --ticket t                   | give a sale's id, or --file
            sale --file f                | --file cannot be given with
            sale --data here --url there | --data or --url, not both
            --file f --seed-hash abc     | 64 hex digits
            --file no-such-file          | cannot read --file
            """)
    void aBadFlagIsNamed(String arguments, String message) {
        assertThatThrownBy(command(arguments.split(" "))::call)
                .isInstanceOf(Failure.class)
                .hasMessageContaining(message);
    }

    private static VerifyDrawCommand command(String... arguments) {
        return CommandLine.populateCommand(new VerifyDrawCommand(), arguments);
    }

    private String ticket(int index) {
        return tickets.get(index).asString();
    }

    private Verdict check() {
        return Verifier.check(read(draw.toString()), null, null);
    }

    private void assertFault(String words) {
        assertThat(check().faults()).anyMatch(fault -> fault.contains(words));
    }

    private static Published read(String document) {
        return Published.read(new ByteArrayInputStream(document.getBytes(UTF_8)));
    }
}
