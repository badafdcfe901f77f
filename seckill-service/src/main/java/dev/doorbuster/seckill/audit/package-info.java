/** Shows where every unit of a sale is, and whether gate, orders and journal agree. */
@NullMarked
package dev.doorbuster.seckill.audit;

import org.jspecify.annotations.NullMarked;
