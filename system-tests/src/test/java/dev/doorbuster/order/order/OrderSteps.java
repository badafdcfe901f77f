package dev.doorbuster.order.order;

import dev.doorbuster.common.batch.Outcomes;
import dev.doorbuster.common.ledger.Order;
import dev.doorbuster.common.shipping.Address;
import java.util.List;
import org.springframework.beans.factory.BeanFactory;

/** Lets the simulation cancel orders and save addresses, whose classes are package-private. */
public record OrderSteps(BeanFactory beans) {
    public Outcomes<Order> cancel(List<Order> stored) {
        return beans.getBean(CancelOrders.class).cancel(stored);
    }

    public void saveAnAddress(Order stored) {
        Address address = new Address("Ada Lovelace", null, "12 St James's Square", null, "London", null, null, "GB");
        beans.getBean(SaveAddresses.class)
                .save(List.of(new SaveAddresses.Change(stored, address, false)))
                .only();
    }
}
