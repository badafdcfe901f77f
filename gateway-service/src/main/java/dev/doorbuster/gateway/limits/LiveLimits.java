package dev.doorbuster.gateway.limits;

import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.StrictJson;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/**
 * The limits in force. Redis has the shared copy, which each gateway reads four times a second; a gateway keeps its
 * own while Redis is away, and puts it back if Redis has lost it.
 */
@Component
public class LiveLimits {
    private static final String KEY = "doorbuster:limits";
    private static final String DEFAULTS = "{}";

    private final StringRedisTemplate redis;
    private volatile InForce inForce = InForce.of(DEFAULTS);

    private record Range(AddressRange addresses, Rate rate) {}

    private record InForce(String json, Limits limits, List<Range> longestFirst) {
        static InForce of(String json) {
            // Leniently, so that a gateway can read what a newer one has stored.
            Limits limits = JsonMapper.shared().readValue(json, Limits.class);
            List<Range> ranges = new ArrayList<>();
            for (Limits.AddressOverride override : limits.addressOverrides()) {
                String detail = "addressOverrides[" + ranges.size() + "].cidr must be a range such as 203.0.113.0/24";
                AddressRange addresses = AddressRange.parse(override.cidr())
                        .orElseThrow(() -> Problem.invalid(detail).raise());
                ranges.add(new Range(addresses, override.rate()));
            }
            ranges.sort(Comparator.comparingInt(range -> -range.addresses().prefixLength()));
            return new InForce(json, limits, ranges);
        }
    }

    LiveLimits(StringRedisTemplate redis) {
        this.redis = redis;
    }

    public static Limits defaults() {
        return InForce.of(DEFAULTS).limits();
    }

    public Limits now() {
        return inForce.limits();
    }

    public Rate rateFor(InetAddress address) {
        InForce current = inForce;
        for (Range range : current.longestFirst()) {
            if (range.addresses().contains(address)) {
                return range.rate();
            }
        }
        return current.limits().perAddress();
    }

    synchronized Limits replace(Limits limits) {
        InForce next = InForce.of(StrictJson.MAPPER.writeValueAsString(limits));
        redis.opsForValue().set(KEY, next.json());
        inForce = next;
        return next.limits();
    }

    @Scheduled(fixedDelay = 250)
    synchronized void follow() {
        String stored = redis.opsForValue().get(KEY);
        if (stored == null) {
            if (!inForce.json().equals(DEFAULTS)) {
                redis.opsForValue().setIfAbsent(KEY, inForce.json());
            }
        } else if (!stored.equals(inForce.json())) {
            inForce = InForce.of(stored);
        }
    }
}
