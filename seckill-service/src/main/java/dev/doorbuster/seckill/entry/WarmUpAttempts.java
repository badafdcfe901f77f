package dev.doorbuster.seckill.entry;

import com.nimbusds.jose.JOSEException;
import dev.doorbuster.common.attempt.Answer;
import dev.doorbuster.common.attempt.Attempt;
import dev.doorbuster.common.attempt.AttemptBatch;
import dev.doorbuster.common.attempt.Purchase;
import dev.doorbuster.common.request.StrictJson;
import dev.doorbuster.common.warmup.Exercise;
import dev.doorbuster.common.warmup.OwnPort;
import dev.doorbuster.common.warmup.ScratchBuyers;
import dev.doorbuster.common.warmup.ScratchGate;
import dev.doorbuster.common.warmup.ScratchSales;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** Sends this instance the batches that a gateway would, for a scratch sale: winners first, then losers. */
@Component
record WarmUpAttempts(ScratchSales sales, ScratchBuyers buyers) implements Exercise {
    private static final int BATCHES = 25;
    private static final int BUYERS_PER_BATCH = 16;

    @Override
    public int rounds() {
        return 8;
    }

    @Override
    public void round() throws IOException, JOSEException {
        try (ScratchGate gate = sales.open(0, (BATCHES - 2) * BUYERS_PER_BATCH + 1);
                OwnPort port = sales.connect(0)) {
            for (int batch = 0; batch < BATCHES; batch++) {
                List<Attempt> entries = new ArrayList<>();
                for (int i = 0; i < BUYERS_PER_BATCH; i++) {
                    entries.add(new Attempt(buyers.authorization(gate, batch * BUYERS_PER_BATCH + i), null));
                }
                Answer[] entered = send(port, gate, entries);
                List<Attempt> purchases = new ArrayList<>();
                for (int i = 0; i < entered.length; i++) {
                    String url = JsonMapper.shared()
                            .readTree(entered[i].json())
                            .path("purchaseUrl")
                            .asString("");
                    Purchase purchase = new Purchase(url.substring(url.lastIndexOf('/') + 1), "warm-up", null, 1);
                    purchases.add(new Attempt(entries.get(i).authorization(), purchase));
                }
                send(port, gate, purchases);
            }
        }
    }

    private static Answer[] send(OwnPort port, ScratchGate gate, List<Attempt> attempts) throws IOException {
        String batch = StrictJson.MAPPER.writeValueAsString(new AttemptBatch(gate.saleId(), attempts));
        return JsonMapper.shared()
                .readValue(port.send("POST", AttemptBatch.PATH, "", batch).body(), Answer[].class);
    }
}
