package dev.doorbuster.seckill.sale;

import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.jobs.RunningSales;
import dev.doorbuster.common.request.IdempotencyKey;
import dev.doorbuster.common.request.StrictJson;
import java.util.Map;
import org.springframework.beans.factory.BeanFactory;

/** Lets the simulation create, change and end sales, whose classes are package-private. */
public record SaleSteps(BeanFactory beans) {
    public String create(Caller admin, IdempotencyKey key, Map<String, Object> body) {
        return beans.getBean(CreateSale.class)
                .create(admin, key, StrictJson.MAPPER.convertValue(body, SaleRequest.class));
    }

    public void adjust(String saleId, Caller admin, IdempotencyKey key, String sku, int delta) {
        beans.getBean(AdjustSale.class).adjust(saleId, admin, key, new AdjustSale.Request(sku, delta));
    }

    public void setPaused(String saleId, boolean paused) {
        beans.getBean(ControlSale.class).setPaused(saleId, paused);
    }

    public void end(String saleId) {
        beans.getBean(ControlSale.class).end(saleId);
    }

    public void syncAndEnd() {
        beans.getBean(SyncAndEndSales.class)
                .wake(beans.getBean(RunningSales.class).read());
    }
}
