package dev.doorbuster.seckill.claim;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.common.attempt.Refusal;
import org.junit.jupiter.api.Test;

class VerdictTest {
    private final Ask ask = new Ask(Ask.Kind.PURCHASE, "asked", "ann", "shoe", 1);

    @Test
    void theScriptAnswersWithARefusalOrAStatus() {
        assertThat(Verdict.parse("SOLD_OUT")).isEqualTo(new Verdict(Refusal.SOLD_OUT, ""));
        assertThat(Verdict.parse("+")).isEqualTo(new Verdict(null, ""));
        assertThat(Verdict.parse("+QUEUED").orderId(ask)).isEqualTo("asked");
        assertThat(Verdict.parse("+REFUNDED/RESTOCKED first")).isEqualTo(new Verdict(null, "REFUNDED", "first"));
        assertThat(Verdict.parse("+PAID/2")).isEqualTo(new Verdict(null, "PAID"));
    }
}
