package gate

// resolvePixels puts what lies at a target's point in the target's place, and finds where a movement from it ends.
// The target stays as the second element if pressing that thing presses it too, so that both can be judged.
func (c *Call) resolvePixels(target Target) error {
	if target.At != nil {
		thing, pressesOuter, err := c.Element.AtPoint(c.Ctx, *target.At)
		if err != nil {
			return err
		}
		if pressesOuter && c.Second == nil {
			c.Second = c.Element
		}
		c.Element = thing
	}
	if target.By == nil {
		return nil
	}
	var err error
	c.Second, err = c.Element.AtDistance(c.Ctx, *target.By)
	return err
}
