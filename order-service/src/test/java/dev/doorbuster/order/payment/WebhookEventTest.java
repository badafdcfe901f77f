package dev.doorbuster.order.payment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.doorbuster.common.problem.ProblemException;
import java.util.List;
import org.junit.jupiter.api.Test;

class WebhookEventTest {
    @Test
    void aLongReferenceIsCutBetweenCharactersAndAnyOtherJsonBecomesText() {
        assertThat(data(1L, "usd", "😀".repeat(300)).toPayment().providerRef()).isEqualTo("😀".repeat(255));
        assertThat(data(1L, "usd", 42).toPayment())
                .isEqualTo(new Payment("pay", "order", Payment.Status.SUCCEEDED, 1, "USD", "42"));
    }

    @Test
    void aPaymentNeedsAnAmountAndACurrency() {
        for (WebhookEvent.Data incomplete :
                List.of(data(null, "USD", null), data(-1L, "USD", null), data(1L, "US", null))) {
            assertThatThrownBy(incomplete::toPayment).isInstanceOf(ProblemException.class);
            assertThat(incomplete.paymentIfDescribed()).isEmpty();
        }
    }

    private static WebhookEvent.Data data(Long amount, String currency, Object providerRef) {
        return new WebhookEvent.Data("order", "pay", amount, currency, providerRef, null);
    }
}
