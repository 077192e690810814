/** Bunko-Poker as a student might write it. The tests change it. */
public class Bunko {
    public static void main(String[] args) {
        int total = 0;
        int target = 1;
        String roll = Dice.roll();
        while (target <= 6) {
            int matches = 5 - roll.replace(String.valueOf(target), "").length();
            if (matches == 0) {
                target++;
            } else {
                total += matches * target + bonus(Dice.ordered(roll));
            }
            System.out.println(roll);
            roll = Dice.roll();
        }
        System.out.println(total);
    }

    static int bonus(String hand) {
        if (hand.matches("(.)\\1{4}")) return 100;
        if (hand.matches("12345|23456")) return 80;
        if (hand.matches(".?(1+2+3+4|2+3+4+5|3+4+5+6).?")) return 70;
        if (hand.matches(".?(.)\\1{3}.?")) return 60;
        if (hand.matches("(.)\\1\\1?(.)\\2\\2?")) return 50;
        if (hand.matches(".*(.)\\1\\1.*")) return 30;
        if (hand.matches(".?(.)\\1.?(.)\\2.?")) return 20;
        if (hand.matches(".*(.)\\1.*")) return 10;
        return hand.charAt(4) - '0';
    }
}
