package dev.doorbuster.order.payment;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.order.refund.Refund;
import dev.doorbuster.order.refund.RefundReport;
import dev.doorbuster.order.refund.RefundTable;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Finds the refund that an event is about. It never guesses: a repeated event could then close a second one. */
@Component
record FindReportedRefund(RefundTable refunds, PaymentTable payments) {
    Refund of(WebhookEvent.Data data, RefundReport report) {
        List<Refund> named = refunds
                .select(
                        data.refundId() != null
                                ? new QueryWrapper<Refund>().eq("id", data.refundId())
                                : new QueryWrapper<Refund>().eq("payment_id", data.requirePaymentId()))
                .stream()
                .filter(Refund::needsProvider)
                .toList();
        if (named.isEmpty()) {
            throw Problem.notFound("refund").raise();
        }
        if (named.size() == 1) {
            return withAmountChecked(named.get(0), data.amount());
        }
        List<Refund> alike = named.stream()
                .filter(refund -> data.amount() == null || refund.amount() == data.amount())
                .toList();
        List<Refund> due = alike.stream()
                .filter(refund -> refund.status() == Refund.Status.DUE)
                .toList();
        Optional<Refund> repeated = alike.stream().filter(report::mayRepeat).findFirst();
        if (due.isEmpty() && repeated.isPresent()) {
            return repeated.get();
        }
        if (alike.size() == 1 || (due.size() == 1 && repeated.isEmpty())) {
            return due.isEmpty() ? alike.get(0) : due.get(0);
        }
        throw Problem.invalid("data.refundId is required, since this payment has several refunds")
                .raise();
    }

    /** Accepts the refund's amount, or the payment's, which some providers send. Any other would falsify the books. */
    private Refund withAmountChecked(Refund refund, @Nullable Long amount) {
        if (refund.reason() == Refund.Reason.REQUESTED
                && amount != null
                && amount != refund.amount()
                && amount
                        != Objects.requireNonNull(payments.find(refund.paymentId()))
                                .amount()) {
            throw Problem.invalid("data.amount must be that of the refund, " + refund.amount())
                    .raise();
        }
        return refund;
    }
}
